numbers("two-sources-of-doubt", sqrt(12^2 + 5^2))

numbers("choosing-the-side-afterwards", 100 * pf(qt(0.95, 10)^2, 1, 10, lower.tail = FALSE))

# Ten made-up cases that have the given summaries.
unit <- poly(1:10, 2)
x <- 5 + sqrt(40) * unit[, 1]
y <- 20 + 3 * x + 4 * sqrt(10 - 2) * unit[, 2]
numbers("prediction-from-summaries", predict(lm(y ~ x), list(x = 9), interval = "prediction")[3])

before <- subset(read.csv("whiteside.csv"), insul == "Before")
numbers("enough-gas-for-the-week",
        predict(lm(gas ~ temp, before), list(temp = 2), interval = "prediction", level = 0.9)[3])

half_width <- function(s, n, h0, m) qt(0.975, n - 2) * sqrt(s^2 / m + s^2 * h0)
probes("mean-of-several-new-cases", half_width(4, 10, 0.5, 4), half_width(360, 123, 0.02, 25))

# Give the disputed race the margin that ties it. Its dummy's t is that of a prediction.
races <- within(read.csv("election.csv"), {
  margin <- ifelse(disputed == 1, -machine_diff, absentee_diff)
  absentee <- 100 * margin / (absentee_dem + absentee_rep)
  machine <- 100 * machine_diff / (machine_dem + machine_rep)
})
tied <- lm(absentee ~ machine + disputed, races)
numbers("election-in-percentages",
        pt(coef(summary(tied))["disputed", 3], df.residual(tied), lower.tail = FALSE))

held_out_rmse <- function(formula, data, groups) {
  misses <- lapply(unique(groups), function(group) {
    held <- data[groups == group, ]
    held[[all.vars(formula)[1]]] - predict(lm(formula, data[groups != group, ]), held)
  })
  sqrt(mean(unlist(misses)^2))
}
orange <- read.csv("orange.csv")
house <- read.csv("whiteside.csv")
probes("holding-out-a-tree",
       held_out_rmse(circumference ~ age, orange, orange$tree),
       held_out_rmse(gas ~ temp, house, house$insul))

numbers("leave-one-out-short-cut", held_out_rmse(dist ~ speed, read.csv("cars.csv"), 1:50))

term <- lm(weight ~ weeks, subset(read.csv("births_2014.csv"), weeks >= 37 & weeks <= 42))
at_40 <- predict(term, list(weeks = 40), interval = "prediction", se.fit = TRUE)
numbers("small-for-forty-weeks", at_40$se.fit, at_40$fit[2],
        (6.5 - at_40$fit[1]) / sqrt(at_40$se.fit^2 + at_40$residual.scale^2))

pay <- lm(wage ~ education, read.csv("wages_1985.csv"))
numbers("two-bands-for-wages", sigma(pay), nobs(pay) * (1 - 0.95) / 2)
