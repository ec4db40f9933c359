daughters <- subset(read.csv("galton_families.csv"), gender == "female")
heights <- lm(child_height ~ mother, daughters)
pairs <- daughters[c("mother", "child_height")]
misses <- with(daughters, cbind(child_height - mother, child_height - 64,
                                child_height - 32 - 0.5 * mother))
salaries <- lm(c(59, 63, 78, 83, 97) ~ c(1, 3, 5, 7, 9))
orange <- lm(circumference ~ age, read.csv("orange.csv"))
weighing <- lm(c(20.3, 30.1, 51.0) ~ 0 + c(1, 0, 1) + c(0, 1, 1))
cars <- read.csv("cars.csv")
origin <- lm(dist ~ 0 + speed, cars)
house <- lm(gas ~ temp, subset(read.csv("whiteside.csv"), insul == "Before"))

girth <- xtabs(circumference ~ tree + age, read.csv("orange.csv"))[, c("484", "1582")]

list(
  heights_coef = coef(heights),
  heights_sse = deviance(heights),
  three_sums = colSums(misses),
  three_sse = colSums(misses^2),
  salaries_coef = coef(salaries),
  salaries_residuals = residuals(salaries),
  orange_coef = coef(orange),
  orange_at_300 = predict(orange, data.frame(age = 300)),
  tall_mother = colMeans(subset(pairs, mother >= 67)),
  tall_daughter = colMeans(subset(pairs, child_height >= 67)),
  leaders_lead = colMeans(girth[order(-girth[, 1])[1:2], ]) - colMeans(girth),
  girth_sd = apply(girth, 2, sd),
  girth_line = c(cor(girth)[1, 2], coef(lm(girth[, 2] ~ girth[, 1]))[2]),
  weighing_coef = coef(weighing),
  weighing_residuals = residuals(weighing),
  cm_a_year = coef(lm(I(circumference / 10) ~ I(age / 365.25), orange$model))[2],
  mother_of_68 = predict(lm(mother ~ child_height, pairs), data.frame(child_height = 68)),
  parabola = coef(lm(dist ~ speed + I(speed^2), cars)),
  origin_slope = coef(origin),
  origin_residual_sum = sum(residuals(origin)),
  house_coef = coef(house),
  house_at_five = predict(house, data.frame(temp = 5))
)
