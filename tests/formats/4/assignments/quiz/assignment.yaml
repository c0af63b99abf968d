format: 1
title: A quiz
problems: [q1]
due: 2026-03-05 23:59 America/New_York
late: {percent_a_day: 10}
