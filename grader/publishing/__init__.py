"""What leaves the instructor's hands: the students' handout and Gradescope's autograder."""
