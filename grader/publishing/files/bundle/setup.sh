#!/usr/bin/env bash
set -euo pipefail
if ! command -v apt-get > /dev/null || ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2> /dev/null; then
    echo "This autograder needs apt and Python 3.10 or later. Choose the base image << image >>, and build it again." >&2
    exit 1
fi
# This may be a copy that lies beside source/.
cd "$(dirname "$0")"
[ ! -d source ] || cd source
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
    DEBIAN_FRONTEND=noninteractive apt-get install --yes "${packages[@]}"
fi

# Gradescope's own harness needs the system's Python as it is.
python3 -m venv ../venv
install=(../venv/bin/python -m pip install --quiet --no-cache-dir --no-warn-script-location --constraint constraints.txt)
<% if torch and not gpu %>
# PyPI's torch brings gigabytes of CUDA. Set TORCH_INDEX to nothing where pip already finds a CPU build.
index="${TORCH_INDEX-https://download.pytorch.org/whl/cpu}"
"${install[@]}" ${index:+--extra-index-url "$index"} torch
<% endif %>
"${install[@]}" << requirement >>
chmod -R go-rwx course
