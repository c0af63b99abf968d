format: 1
title: A quiz
problems: [q1]
