ozone <- function(temp, overcast) -90 + 2 * temp - 25 * overcast
same <- uniroot(function(x) ozone(x, 0) - ozone(90, 1), c(0, 120), tol = 1e-12)$root
numbers("clear-and-overcast", ozone(90, 1), same)

penguins <- read.csv("penguins.csv")
numbers("count-the-columns", lm(body_mass_g ~ species * flipper_length_mm, penguins)$rank)

design <- function(x, overcast) model.matrix(~ x * overcast)
probes("two-lines-design",
       design(c(70, 80, 75), c(0, 1, 1)), design(c(61, 88, 93, 79, 66), c(1, 0, 0, 1, 0)))

air <- read.csv("airquality.csv")
numbers("months-as-labels", mean(air$temp[air$month == 7]))

breeze <- predict(lm(ozone ~ temp * wind, air), data.frame(temp = 70:71, wind = 12))
numbers("slope-in-a-breeze", diff(breeze))

weighings <- rbind(c(1, 1, 0), c(1, 0, 1), c(1, 1, 1))
numbers("scale-that-reads-high", solve(weighings, c(12.4, 17.9, 29.6))[2])

races <- read.csv("election.csv")
numbers("judged-by-its-own-line",
        residuals(lm(absentee_diff ~ machine_diff, races))[races$disputed == 1])

beyond <- function(x, corner) (x - corner) * (x > corner)
probes("line-with-a-corner", beyond(c(60, 75, 76, 90), 75), beyond(c(5, -2, 3.5, 1), 2))

wave <- function(angle) -6 * sin(angle) - 8 * cos(angle)
numbers("wave-in-disguise", optimize(wave, c(pi, 2 * pi), maximum = TRUE, tol = 1e-9)$objective)

by_feed <- with(read.csv("chick_feeds.csv"), tapply(weight, feed, mean))
numbers("six-feeds", by_feed[["linseed"]], by_feed[["sunflower"]] - by_feed[["soybean"]])

teeth <- read.csv("tooth_growth.csv")
juice <- lm(len ~ dose, teeth, subset = supp == "OJ")
acid <- lm(len ~ dose, teeth, subset = supp == "VC")
numbers("juice-or-acid", coef(acid)[2], predict(juice, list(dose = 1)) - predict(acid, list(dose = 1)))
