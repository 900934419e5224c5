from helpers.classroom.checks import Exercise

EXERCISES = {
    "7.1": Exercise(
        given="sepal 7.0 by 3.2 cm, petal 4.7 by 2.4 cm",
        right="versicolor",
        praise="The tree asks only about the petal length, however odd the rest may be.",
        mistakes={
            "The tree asks only about the petal length, and 4.7 is below 4.75.": "virginica",
            "The root asks about the petal's length, 4.7, not its width.": "setosa",
        },
    ),
    "7.2": Exercise(
        given="why an unlimited tree gets some training flowers wrong",
        right="b",
        praise="No model that sees only these two columns could do better on these rows.",
        mistakes={
            "A poor early question costs extra questions, but later ones can part the rows.": "a",
            "Enough upright and level cuts can box in any single point.": "c",
        },
    ),
    "7.3": Exercise(
        given="column 0, max_depth=2, scored on the test rows",
        right=24 / 30,
        tolerance=0.006,
        praise="That is 24 of 30. The petal length gave 29, so choose your measurement well.",
        mistakes={
            "That is the training accuracy. Score the test rows.": 88 / 120,
            "That is the number of right answers. Divide it by 30.": 24,
            "That tree has seen the petals. Give it only column 0.": 29 / 30,
            "That is the result for the sepal width, or for depth 1.": 19 / 30,
        },
    ),
}
