extends: standard
hint: Also stops sudo, any recursive delete, chmod 777, eval and DELETE FROM

rules:
  delete-unknown: deny
  delete-recursive: deny
  delete-rows: deny
  sudo: deny
  chmod-777: deny
  eval: deny

unprompted:
  - git status
  - ls
  - pwd
  - node .harness/cli explain
