memory <- ARMAacf(ar = 0.6, lag.max = 3)
numbers("fading-memory", memory[4], 2 - 2 * memory[2])

numbers("mice-in-cages", t.test(1:4, 5:8, var.equal = TRUE)$parameter)

air <- transform(read.csv("airquality.csv"), time = 1:153)
rho <- optimize(function(rho) {
  logLik(nlme::gls(temp ~ wind, air, nlme::corAR1(rho, form = ~time, fixed = TRUE)))
}, c(0, 0.99), maximum = TRUE, tol = 1e-10)$maximum
series <- nlme::gls(temp ~ wind, air, nlme::corAR1(rho, form = ~time, fixed = TRUE))
numbers("wind-and-warmth", 1 - lmtest::dwtest(temp ~ wind, data = air)$statistic / 2,
        coef(summary(series))["wind", "t-value"])

tight <- lme4::lmerControl(optimizer = "bobyqa", optCtrl = list(rhoend = 1e-12))
counties <- lme4::lmer(math ~ lunch + (1 | county), read.csv("california_schools.csv"),
                       control = tight)
v <- as.data.frame(lme4::VarCorr(counties))$vcov
# The conditional mean of a county's effect, given four residuals of 8.
numbers("districts-in-counties", v[1] / sum(v),
        v[1] * sum(solve(v[1] + v[2] * diag(4), rep(8, 4))))

# One over the variance of the mean, for errors of variance one.
worth <- function(classes, m) classes / mean(0.2 + 0.8 * diag(m))
numbers("more-classes-or-more-pupils", worth(20, 15), 20 / (0.2 + 0.8 / 1e12))

whiten <- function(v, rho) {
  sqrt(1 - rho^2) * solve(t(chol(toeplitz(rho^(seq_along(v) - 1)))), v)
}
probes("write-a-whitener", whiten(c(5, 7, 4, 6), 0.6), whiten(c(1, 1, 1), -0.8))

# These residuals obey the normal equations, so they can stand as the response.
clustered <- function(x, e, g) sqrt(sandwich::vcovCL(lm(e ~ x), cluster = g)[2, 2])
probes("write-a-clustered-error",
       clustered(c(1, 1, 2, 2, 3, 3), c(1, 2, -2, -4, 2, 1), c(1, 1, 2, 2, 3, 3)),
       clustered(1:5, c(2, -1, -2, -1, 2), c(1, 2, 1, 3, 2)))

ahead <- predict(arima(c(0, 1, 92 - 90), c(1, 0, 0), include.mean = FALSE, fixed = 0.8,
                       transform.pars = FALSE), n.ahead = 2)
numbers("forecast-a-reservoir", 100 - 0.2 * 52 + ahead$pred[2],
        sqrt(1.5^2 * (1 - 0.8^2) * sum(c(1, ARMAtoMA(ar = 0.8, lag.max = 1))^2)))

paired <- c(-1, 1) %*% matrix(c(1, 0.75, 0.75, 1), 2) %*% c(-1, 1) / 10
numbers("pairs-as-clusters", 4 / paired)

numbers("mean-of-a-series", 98 / (2 * sum(ARMAacf(ar = 0.8, lag.max = 500)) - 1))
