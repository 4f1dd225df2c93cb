id: csharp
title: C#
kind: language
aliases: [cs, aspnet]
extends: dotnet
detect: { files: "**/*.csproj" }

globs: ["**/*.cs"]
rules:
  - Await tasks and pass the `CancellationToken` on. `.Result`, `.Wait()` and `async void` deadlock or lose errors.
  - Never inject a scoped service, such as a `DbContext`, into a singleton.
boundaries:
  - from: "{,src/}{Domain,*.Domain}/**/*.cs"
    forbid: [Microsoft.AspNetCore.Mvc, Microsoft.AspNetCore.Http, Microsoft.EntityFrameworkCore]
    reason: The domain project depends on neither the web nor the database.
    when: { files: "{,src/}{Domain,*.Domain}/**" }
