air <- read.csv("airquality.csv")
air$celsius <- (air$temp - 32) / 1.8
parabola <- lm(ozone ~ temp + I(temp^2), air)
weather <- lm(ozone ~ temp + wind, air)
crossed <- lm(ozone ~ temp * wind, air)
at_95 <- function(formula) predict(lm(formula, air), data.frame(temp = 95, celsius = 35))
days <- data.frame(temp = c(70, 80, 75, 90), sky = rep(c("clear", "overcast"), each = 2))
races <- read.csv("election.csv")
disputed <- subset(races, disputed == 1)
ordinary <- lm(absentee_diff ~ machine_diff, subset(races, disputed == 0))
everything <- lm(absentee_diff ~ machine_diff, races)
months <- data.frame(month = 5:9)
penguins <- read.csv("penguins.csv")

curved <- update(crossed, . ~ . + I(temp^2) + I(wind^2))
hot_days <- data.frame(temp = 85, wind = c(5, 15))

list(
  parabola_coef = coef(parabola),
  parabola_means = predict(parabola, data.frame(temp = c(60, 70, 80, 90))),
  weather_coef = coef(weather),
  weather_means = predict(weather, data.frame(temp = 85, wind = c(5, 15))),
  crossed_coef = coef(crossed),
  crossed_means = predict(crossed, hot_days),
  curved_means = predict(curved, hot_days),
  weather_sigmas = sapply(list(weather, crossed, curved), sigma),
  hot_and_breezy = nrow(subset(air, !is.na(ozone) & temp >= 85 & wind >= 12.5)),
  children_coef = coef(lm(child_height ~ mother + gender, read.csv("galton_families.csv"))),
  weighing_means = c(rbind(c(1, 0), c(0, 1), c(1, 1)) %*% c(20, 30)),
  two_lines = c(model.matrix(~ temp * sky, days)),
  square_without_i = names(coef(lm(ozone ~ temp + temp^2, air))),
  at_95 = sapply(c(ozone ~ temp, ozone ~ celsius, ozone ~ 0 + temp, ozone ~ 0 + celsius), at_95),
  election_coef = coef(ordinary),
  election_expected = predict(ordinary, disputed),
  gap_from_all = disputed$absentee_diff - predict(everything, disputed),
  penguin_columns = colnames(model.matrix(body_mass_g ~ species * flipper_length_mm, penguins)),
  months_as_numbers = predict(lm(temp ~ month, air), months),
  months_as_labels = predict(lm(temp ~ factor(month), air), months),
  corner_coef = coef(lm(ozone ~ temp + pmax(temp - 75, 0), air)),
  enzyme_coef = coef(lm(rate ~ log(conc) * state, read.csv("puromycin.csv")))
)
