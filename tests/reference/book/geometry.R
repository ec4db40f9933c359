# Only what no R in the chapter computes.
cherry <- read.csv("cherry_trees.csv")
fit <- lm(log(volume) ~ log(diameter) + log(height), cherry)
slopes <- diag(3)[-1, ]
test <- function(fit, C, d) unlist(car::linearHypothesis(fit, C, d)[2, c("F", "Pr(>F)")])
teeth <- read.csv("tooth_growth.csv")
against <- function(small, large) unlist(anova(lm(small, teeth), lm(large, teeth))[2, 5:6])
states <- lm(sat ~ expend + salary, read.csv("sat.csv"))

list(
  shape = test(fit, slopes, c(2, 1)),
  cone = test(fit, diag(3), c(log(pi / 1728), 2, 1)),
  correlations = cov2cor(vcov(fit))[2:1, 3],
  dose = against(len ~ dose, len ~ factor(dose)),
  by_supplement = against(len ~ dose * supp, len ~ factor(dose) * supp),
  claims = sapply(list(c(0, 0), c(-32, 0.9), c(10, -8)), function(d) test(states, slopes, d)[2])
)
