x <- c(1, 2, 3, 4, 10)
y <- c(3, 1, 4, 1, 5)
mistyped <- y + c(0, 0, 0, 0, 25)
numbers("end-of-the-see-saw",
        hatvalues(lm(y ~ x))[5], (residuals(lm(mistyped ~ x)) - residuals(lm(y ~ x)))[5])

# Cook's distance by its definition: the miss d moves the fitted values by h d^2 in squares.
miss <- 6 / (1 - 0.64)
numbers("modest-residual", 6 / sqrt(5^2 * (1 - 0.64)), 0.64 * miss^2 / (2 * 5^2))

standardized <- function(x, y) rstandard(lm(y ~ x))
probes("write-standardized",
       standardized(c(1, 3, 5, 7, 9), c(59, 63, 78, 83, 97)),
       standardized(c(0, 1, 2, 3, 5, 14), c(4, 2, 7, 6, 11, 9)))

cars <- read.csv("cars.csv")
slope_se <- function(rows) coef(summary(lm(dist ~ speed, rows)))[2, 2]
numbers("every-row-twice", slope_se(rbind(cars, cars)) / slope_se(cars))

lagged <- function(e) cor(embed(e, 2))[1, 2]
probes("neighbouring-residuals",
       lagged(c(3, 2, 2, -1, -4, -3, 0, 1)), lagged(c(2, -3, 1, -1, 4, -2, -1)))

numbers("leverages-add-up", hat(c(rep(8, 10), 19))[11])

daughters <- subset(read.csv("galton_families.csv"), gender == "female")
numbers("residuals-against-response",
        cor(residuals(lm(child_height ~ mother, daughters)), daughters$child_height))

races <- read.csv("hill_races.csv")
cook <- cooks.distance(lm(time ~ dist, races))
worst <- which.max(cook)
numbers("three-hill-races", max(cook),
        races$time[worst] - predict(lm(time ~ dist, races[-worst, ]), races[worst, ]))

lake <- lm(level ~ year, read.csv("lake_huron.csv"))
numbers("a-falling-lake", abs(coef(summary(lake))[2, 3]) / 2, predict(lake, list(year = 2100)))
