air <- read.csv("airquality.csv")
weather <- lm(ozone ~ temp + wind, air)
crossed <- lm(ozone ~ temp * wind, air)
curved <- update(crossed, . ~ . + I(temp^2) + I(wind^2))
hot_days <- data.frame(temp = 85, wind = c(5, 15))
penguins <- read.csv("penguins.csv")

list(
  crossed_means = predict(crossed, hot_days),
  curved_means = predict(curved, hot_days),
  weather_sigmas = sapply(list(weather, crossed, curved), sigma),
  hot_and_breezy = nrow(subset(air, !is.na(ozone) & temp >= 85 & wind >= 12.5)),
  square_without_i = names(coef(lm(ozone ~ temp + temp^2, air))),
  penguin_columns = colnames(model.matrix(body_mass_g ~ species * flipper_length_mm, penguins))
)
