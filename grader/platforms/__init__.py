"""The grader's dealings with Gradescope's container and with the gradebooks of Canvas and Moodle."""
