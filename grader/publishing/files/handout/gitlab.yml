self-check:
  image: python:3.12
  timeout: 30m
  script:
    - make test
  artifacts:
    when: always
    reports:
      junit: .venv/self-check.xml
