# For the instructor's own private repository: students' code and the keys both stay in it.
name: Grade
on:
  push:
    paths: ["submissions/**", "rosters/**", "assignments/**", "reference/**"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 360
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install the grader
        run: python -m pip install --quiet --requirement requirements.txt
      - name: Grade each class in submissions/
        run: |
          status=0
          for class in submissions/*/; do
            name="$(basename "$class")"
            # A class's roster, if it has one, gives its groups, times of submission and extensions.
            roster=""
            if [ -f "rosters/$name.csv" ]; then roster="rosters/$name.csv"; fi
            python -m grader grade "assignments/$name" "$class" --out "out/$name" ${roster:+--roster "$roster"} \
              --junit "out/$name.xml" --markdown "out/$name.md" || status=$?
            cat "out/$name.md" >> "$GITHUB_STEP_SUMMARY" || true
          done
          exit "$status"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: results
          path: out/
          # The marking desk needs .progress.sqlite.
          include-hidden-files: true
