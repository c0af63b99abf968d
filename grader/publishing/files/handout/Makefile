PYTHON ?= python3
READY := .venv/.installed

.PHONY: check test

check: $(READY)
	@.venv/bin/python -m grader check $(if $(ONLY),--only '$(ONLY)')

test: $(READY)
	.venv/bin/python -m pytest -ra --junitxml=.venv/self-check.xml test_answers.py

$(READY): requirements.txt
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --requirement requirements.txt
	@touch $@
