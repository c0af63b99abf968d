"""An author's pytest tests. They run in the judge's process, and their calls cross to the student's confined one."""
