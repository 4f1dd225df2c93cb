id: spring
title: Spring
aliases: [spring-boot, springboot]
extends: java
detect: { dependencies: org.springframework* }

globs: ["**/*.java", "**/*.kt"]
rules:
  - "`@Transactional`, `@Cacheable` and `@Async` work through a proxy, so a call from the same class skips them."
  - Components are found only in the application class's package and below it.
boundaries:
  - from: "**/src/main/**/*Repository.{java,kt}"
    forbid: [org.springframework.web.bind, org.springframework.web.servlet, jakarta.servlet, javax.servlet]
    reason: A repository does not know about HTTP. Pass it plain values.
    when: { files: "**/src/main/**/*Repository.{java,kt}" }
