pair <- MASS::mvrnorm(10, c(0, 0), matrix(c(4, 3, 3, 9), 2), empirical = TRUE)
numbers("two-correlated-readings", var(2 * pair[, 1] - pair[, 2]))

heat <- rep(1:7, each = 4)
strength <- sin(1:28)
kiln <- anova(lm(strength ~ poly(heat, 2)), lm(strength ~ factor(heat)))
numbers("dimensions-of-a-kiln-trial", kiln$Df[2], kiln$Res.Df[2])

# From the figures as the question prints them.
hills <- lm(time ~ dist + climb, read.csv("hill_races.csv", row.names = 1))
h <- round(sort(hatvalues(hills), decreasing = TRUE)[1:5], 3)
numbers("leverage-in-the-hills", sum(hatvalues(hills)) - sum(h),
        round(residuals(hills)["Lairig Ghru"], 1) + 20 * (1 - h["Lairig Ghru"]))

runs <- subset(read.csv("puromycin.csv"), state == "treated")
numbers("enzyme-lack-of-fit", sqrt(mean(tapply(runs$rate, runs$conc, var))),
        anova(lm(rate ~ conc, runs), lm(rate ~ factor(conc), runs))$F[2])

a <- 1:6
b <- c(2, 1, 4, 3, 7, 5)
y <- c(3, 4, 8, 8, 14, 12)
probes("write-a-joint-test", anova(lm(y ~ offset(a + b)), lm(y ~ a + b))$F[2],
       anova(lm(y ~ I(a + b)), lm(y ~ a + b))$F[2])

numbers("correlated-residuals", cov2cor(residuals(lm(diag(4) ~ c(-3, -1, 1, 3))))[1, 2])

numbers("shadow-of-the-ellipse", sqrt(2 * qf(0.95, 2, 28) / qf(0.95, 1, 28)))
