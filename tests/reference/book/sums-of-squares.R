daughters <- subset(read.csv("galton_families.csv"), gender == "female")
heights <- lm(child_height ~ mother, daughters)
orange <- read.csv("orange.csv")
trees <- lm(circumference ~ age, orange)
origin <- lm(circumference ~ 0 + age, orange)
salaries <- lm(c(59, 63, 78, 83, 97) ~ c(1, 3, 5, 7, 9))
# The rows that pandas draws, counted from zero in the whole file.
drawn <- c(395, 600, 7, 186, 808, 735, 158, 561, 36, 272, 427, 215)
dozen <- lm(child_height ~ mother, read.csv("galton_families.csv")[drawn + 1, ])
globe <- read.csv("global_temp.csv")
wide <- lm(anomaly ~ year, subset(globe, year >= 1970))
narrow <- lm(anomaly ~ year, subset(globe, year >= 2013))
chinstraps <- lm(body_mass_g ~ flipper_length_mm,
                 subset(read.csv("penguins.csv"), species == "Chinstrap"))

slope_row <- function(fit) coef(summary(fit))[2, ]
quality <- function(fit) c(sigma(fit), summary(fit)$r.squared)
y <- orange$circumference

years <- function(from, to) lm(anomaly ~ year, subset(globe, year >= from & year <= to))

list(
  salary_sums = anova(salaries)[["Sum Sq"]],
  heights_slope = slope_row(heights),
  family_se = sqrt(sandwich::vcovCL(heights, ~family, type = "HC1")[2, 2]),
  heights_quality = quality(heights),
  heights_adjusted = summary(heights)$adj.r.squared,
  heights_quartiles = quantile(residuals(heights), 1:3 / 4),
  trees_quality = quality(trees),
  trees_anova = unlist(anova(trees)[1, ]),
  trees_sse = deviance(trees),
  census_r_squared = quality(lm(population ~ year, read.csv("us_population.csv")))[2],
  mse_middle = 16 * qchisq(c(0.05, 0.95), 3) / 3,
  dozen_slope = slope_row(dozen),
  ratio_slope = slope_row(lm(sat ~ ratio, read.csv("sat.csv"))),
  cars_slope = slope_row(lm(dist ~ speed, read.csv("cars.csv"))),
  wide_quality = quality(wide),
  narrow_quality = quality(narrow),
  recent_slopes = sapply(2012:2015, function(from) coef(years(from, 2022))[2]),
  se_ratio = slope_row(narrow)[2] / slope_row(wide)[2],
  best_decade = max(sapply(1970:2013, function(from) quality(years(from, from + 9))[2])),
  beyond_two = 2 * pt(-2, c(5, 12, 100) - 2),
  origin_excess = sum((fitted(origin) - mean(y))^2) + deviance(origin) - 34 * var(y),
  origin_r_squared = summary(origin)$r.squared,
  noise_above_half = pbeta(0.5, 1 / 2, 4 / 2, lower.tail = FALSE),
  chinstrap_slope = slope_row(chinstraps),
  chinstrap_quality = quality(chinstraps),
  chinstrap_near = mean(abs(residuals(chinstraps)) <= 100)
)
