#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
umask 022

packages=()
python3 -c 'import ensurepip' 2> /dev/null || packages+=(python3-venv)
<% if code %>
command -v c++ > /dev/null || packages+=(g++)
python3 -c 'import os, sys, sysconfig; sys.exit(not os.path.exists(sysconfig.get_path("include") + "/Python.h"))' ||
    packages+=(python3-dev)
<% endif %>
if [ "${#packages[@]}" -gt 0 ]; then
    apt-get update
    apt-get install --yes "${packages[@]}"
fi

# Gradescope's own harness needs the system's Python as it is.
python3 -m venv ../venv
<% if code and not gpu %>
# PyPI's torch brings gigabytes of CUDA. Set TORCH_INDEX to nothing where pip already finds a CPU build.
index="${TORCH_INDEX-https://download.pytorch.org/whl/cpu}"
../venv/bin/python -m pip install --quiet --no-warn-script-location --constraint constraints.txt \
    ${index:+--extra-index-url "$index"} torch
<% endif %>
../venv/bin/python -m pip install --quiet --no-warn-script-location --constraint constraints.txt << requirement >>
chmod -R go-rwx course
