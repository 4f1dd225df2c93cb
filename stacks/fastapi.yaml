id: fastapi
title: FastAPI
extends: python
detect: { dependencies: [fastapi, fastapi-slim] }

globs: ["**/*.py"]
rules:
  - A blocking call in an `async def` route stalls every request. Use a plain `def` route or an async client.
  - Give each route a response model, so that fields such as password hashes are not sent.
  - Take database sessions and the current user from `Depends`, which lets tests override them.
boundaries:
  - from: "**/{models,repositories,crud}{.py,/**/*.py}"
    forbid: [fastapi.responses, fastapi.routing, starlette.requests, starlette.responses]
    reason: Data code does not know about HTTP. Pass it plain values.
    when: { files: "**/{models,repositories,crud}{.py,/**/*.py}" }
