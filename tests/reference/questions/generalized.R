key("chance-from-a-logistic-fit", {
  chance <- function(x) plogis(b0 + b1 * x)
  odds <- function(x) chance(x) / (1 - chance(x))
  list(chance(prompted[[1]]), odds(prompted[[2]]) / odds(0),
       uniroot(function(x) chance(x) - 0.5, c(0, 50), tol = 1e-12)$root)
})

key("pearson-residual-of-a-batch", {
  test <- chisq.test(c(y, m - y), p = c(chance, 1 - chance))
  z <- test$stdres[1]
  list(z, paste(if (z > 0) "higher" else "lower", "than expected, by a gap that chance would",
                if (test$p.value < 0.05 / 20) "seldom" else if (test$p.value > 0.1) "often"))
})

key("fall-in-deviance-for-a-factor", {
  fall <- -diff(columns[[2]])[2]
  p <- pchisq(fall, levels - 1, lower.tail = FALSE)
  list(fall, if (p < 0.05) "good evidence that the odds differ among" else "little evidence")
})

key("poisson-summary-and-scatter", {
  means <- exp(printed("(Intercept)")[1] + c(0, printed(x_name)[1]))
  df <- printed("Residual deviance")[2]
  list(means[2], means[2] / means[1], sqrt(printed(x_name)[2]^2 * squares / df))
})

key("poisson-residual-patterns", {
  dots <- marks$Points
  curved <- summary(lm(dots$y ~ poly(dots$x, 2)))
  list(
    if (abs(coef(curved)[3, "t value"]) > 4) "square"
    else if (curved$sigma > 2) "quasi"
    else if (curved$sigma < 1.2) "Keep"
  )
})

key("logistic-fit-from-a-file", {
  d <- setNames(read.csv("batches.csv"), c("x", "m", "y"))
  fit <- glm(y / m ~ x, binomial, d, weights = m, control = list(epsilon = 1e-13))
  list(exp(coef(fit)[2] * prompted[[1]]), predict(fit, list(x = prompted[[2]]), type = "response"),
       anova(fit)["x", "Deviance"])
})
