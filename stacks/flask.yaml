id: flask
title: Flask
extends: python
detect: { dependencies: flask }

globs: ["**/*.py"]
rules:
  - "`request`, `g` and `current_app` exist only inside a context. Do not use them at import time or in a thread."
  - Never pass a user's text to `render_template_string`, and never commit `debug=True`.
