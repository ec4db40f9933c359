# The summary of a fit to n made-up cases, with k predictors and the given sums.
summary_with <- function(n, k, sse, sst) {
  unit <- poly(1:n, k + 1)
  summary(lm(sqrt(sst - sse) * unit[, 1] + sqrt(sse) * unit[, k + 1] ~ unit[, 1:k]))
}

thirty <- summary_with(30, 4, 450, 1200)
numbers("four-predictors-thirty-cases", thirty$sigma, thirty$adj.r.squared)

r <- sqrt(0.84)
numbers("cost-of-a-companion", sqrt(solve(matrix(c(1, r, r, 1), 2))[1, 1]))

# Experience whose slopes on and from schooling are -1.5 and -0.1.
unit <- poly(1:10, 2)
schooling <- unit[, 1]
experience <- -1.5 * schooling + sqrt(1.5 / 0.1 - 1.5^2) * unit[, 2]
numbers("schooling-and-experience", coef(lm(3000 * schooling + 800 * experience ~ schooling))[2])

numbers("two-legs", summary_with(23, 2, 400, 2000)$fstatistic[1])

partial <- function(y, x, z) coef(lm(y ~ x + z))[2]
probes("write-partial-slope",
       partial(c(3, 7, 4, 9, 12), c(1, 2, 4, 5, 8), c(2, 1, 5, 4, 6)),
       partial(c(5, 1, 0, 2), c(0, 1, 3, 7), c(1, 3, 4, 5)))

daughters <- subset(read.csv("galton_families.csv"), gender == "female")
parents <- lm(child_height ~ mother + father, daughters)
numbers("write-nested-test", car::linearHypothesis(parents, "mother = father")$F[2])
probes("write-nested-test",
       summary(lm(father ~ mother + child_height, daughters))$fstatistic[1],
       coef(summary(parents))["father", 3]^2)

air <- na.omit(read.csv("airquality.csv"))
numbers("aic-on-different-rows",
        AIC(lm(ozone ~ temp + wind, air)) - AIC(lm(ozone ~ temp + wind + solar_r, air)))

# The least of twelve uniform p-values has a beta distribution.
numbers("best-of-twelve-foods", pbeta(0.02, 1, 12))

# AIC is level when n log(1 + t^2 / (n - p)) = 2.
n <- 1e12
numbers("how-high-is-the-bar", sqrt((n - 3) * expm1(2 / n)))

# Perpendicular columns of one length stand for independent variables in a huge sample.
parts <- setNames(data.frame(poly(1:10, 4)), c("Z", "A", "B", "C"))
numbers("half-measured-confounder", with(parts, partial(Z + B, Z + A, Z + C)))

trees <- read.csv("cherry_trees.csv")
timber <- lm(volume ~ height + diameter, trees)
numbers("taller-trees-two-ways",
        diff(predict(timber, data.frame(height = c(70, 80), diameter = 12))),
        coef(lm(diameter ~ height, trees))[2], anova(timber)["diameter", "F value"])

reading <- lm(read ~ I(expenditure / 1000) + income, read.csv("california_schools.csv"))
numbers("spending-in-california", coef(reading)[2], sigma(reading))
