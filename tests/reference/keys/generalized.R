tight <- glm.control(epsilon = 1e-13, maxit = 100)

numbers("from-log-odds", plogis(-3 + 0.1 * 40))

numbers("twice-the-odds", plogis(qlogis(0.4) + log(2)))

numbers("a-quiet-stretch", sum(dpois(0:2, 4 * exp(-1.2 + 0.5))))

deviance_of <- function(y, mu) sum(poisson()$dev.resids(y, mu, 1))
probes("write-poisson-deviance",
       deviance_of(c(2, 5, 9), c(3, 4, 7.5)), deviance_of(c(0, 1, 0, 6), c(0.5, 1.5, 2, 4)))

flights <- read.csv("challenger.csv")
damage <- glm(cbind(failures, rings - failures) ~ temperature, binomial, flights, control = tight)
numbers("leak-check-pressure", anova(update(damage, ~ . + pressure))["pressure", "Deviance"])

warmer <- update(damage, subset = temperature != 53)
numbers("without-the-coldest-flight", exp(diff(predict(warmer, list(temperature = c(70, 60))))))

looms <- glm(breaks ~ wool + tension, quasipoisson, read.csv("warpbreaks.csv"), control = tight)
numbers("overdispersed-looms", coef(summary(looms))["woolB", 2])

women <- read.csv("womenlf.csv")
women$partic <- relevel(factor(women$partic), "fulltime")
work <- nnet::multinom(partic ~ hincome + children, women, reltol = 1e-15, trace = FALSE)
numbers("another-baseline-outcome", exp(coef(work)["parttime", "hincome"]))

line <- function(x, y) coef(glm(y ~ x, poisson, control = tight))
probes("write-poisson-regression",
       line(0:4, c(1, 0, 4, 5, 12)), line(c(1, 2, 4, 5, 7, 8), c(14, 8, 7, 2, 3, 1)))

rate <- MASS::fitdistr(read.csv("aircondit.csv")$hours, "exponential")$estimate
numbers("air-conditioning-waits", pexp(200, rate, lower.tail = FALSE))

small <- glm(lowbirthweight == "low" ~ weeks, binomial, read.csv("births_2014.csv"), control = tight)
log_odds <- function(weeks) predict(small, data.frame(weeks))
numbers("early-and-small", exp(log_odds(36) - log_odds(38)), plogis(log_odds(36)),
        uniroot(log_odds, c(20, 45), tol = 1e-12)$root, anova(small)["weeks", "Deviance"])

rides <- glm(rides ~ temp_actual, quasipoisson, read.csv("bike_rides.csv"), control = tight)
mean_rides <- predict(rides, list(temp_actual = c(60, 70)), type = "response")
numbers("counting-bicycle-rides", 100 * (mean_rides[2] / mean_rides[1] - 1),
        summary(rides)$dispersion, coef(summary(rides))[2, 2])
