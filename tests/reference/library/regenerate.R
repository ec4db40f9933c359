# Writes survey.csv, and R's results for the models of cases.R to results.json.
#
#   Rscript tests/reference/library/regenerate.R     (from the project's root, in UTF-8)

source("tests/reference/library/tools.R")
source(file.path(here, "cases.R"), encoding = "UTF-8")

# Unbalanced, with an empty cell, missing values, zero weights and awkward names.
set.seed(1)
n <- 90
survey <- data.frame(
  x = round(rnorm(n), 3), a = sample(c("p", "q", "r"), n, TRUE, c(5, 3, 2)),
  b = sample(c("u", "v"), n, TRUE), cell = sample(c("k", "l", "m"), n, TRUE), flag = runif(n) < 0.5,
  `leaf area` = round(runif(n, 1, 9), 2), größe = round(runif(n, 1, 3), 2), class = sample(4, n, TRUE),
  machine.diff = round(rnorm(n, 0, 1e4)), w = round(runif(n, 0.2, 3), 2), sometimes = sample(0:3, n, TRUE),
  check.names = FALSE
)
survey$cell[survey$a == "q" & survey$cell == "m"] <- "k"
survey$y <- with(survey, round(3 + x + (a == "q") * (1 + (b == "v")) + rnorm(n) / sqrt(w), 3))
survey$count <- with(survey, rpois(n, größe * exp(1 + x / 3)))
for (column in c("x", "b", "y", "w")) survey[sample(n, 2), column] <- NA
write.csv(survey, file.path(here, "survey.csv"), row.names = FALSE, na = "", quote = FALSE)

some_rows <- function(case, m) load_data(case$data)[head(names(fitted(m)), 3), , drop = FALSE]
without_empty_terms <- function(table, df) as_table(table[!is.na(df) & df > 0, , drop = FALSE])

summed_to_zero <- function(case) {
  old <- options(contrasts = c("contr.sum", "contr.sum"))
  on.exit(options(old))
  fit(case)
}

# What lm and glm have in common.
checks <- function(m, dispersion = NULL) {
  w <- weights(m)
  leverage <- hatvalues(m)
  influence <- lm.influence(m, do.coef = FALSE)
  scaled <- cbind(rstandard(m), rstudent(m), cooks.distance(m))
  if (!is.null(dispersion)) {
    scaled <- scaled * outer(rep(1, nrow(scaled)), c(sqrt(summary(m)$dispersion), 1, summary(m)$dispersion))
    scaled[, 2] <- scaled[, 2] * influence$sigma
  }
  rows <- unique(c(1, which.max(leverage), which.max(scaled[, 3])))
  regular <- !anyNA(coef(m))
  list(
    n = nobs(m), df_residual = df.residual(m),
    diagnose = as_table(cbind(fitted(m)[names(leverage)], leverage, scaled)[rows, , drop = FALSE]),
    vif = if (regular && length(labels(terms(m))) > 1) as_table(as.matrix(car::vif(m))[, 1, drop = FALSE]),
    robust = if (all(w > 0) && max(leverage) < 0.999) {
      as_table(do.call(cbind, lapply(paste0("HC", 0:3), function(kind) sqrt(diag(sandwich::vcovHC(m, kind))))))
    }
  )
}

linear_results <- function(case) {
  m <- fit(case)
  plain <- m
  if (!is.null(m$offset)) {
    plain$fitted.values <- m$fitted.values - m$offset
    plain$offset <- NULL
  }
  s <- summary(plain)
  new <- some_rows(case, m)
  marginal <- function(table) without_empty_terms(table[rownames(table) != "(Intercept)", c(2, 1, 3, 4)], table$Df[rownames(table) != "(Intercept)"])
  has_terms <- length(labels(terms(m))) > 0
  c(case, checks(m), list(
    names = I(names(coef(m))), tidy = as_table(cbind(coef(s), confint(m)[rownames(coef(s)), , drop = FALSE])),
    vcov = I(unname(vcov(m)[1, ])),
    measures = list(sigma = s$sigma, r_squared = s$r.squared, adj_r_squared = s$adj.r.squared, aic = AIC(m), bic = BIC(m), log_likelihood = c(logLik(m))),
    f_test = unname(s$fstatistic),
    anova1 = as_table(anova(m)[, -3]),
    anova2 = if (has_terms) marginal(car::Anova(m, type = 2)),
    anova3 = if (has_terms && !anyNA(coef(m))) marginal(car::Anova(summed_to_zero(case), type = 3)),
    intervals = as_table(cbind(predict(m, new, interval = "confidence"), predict(m, new, interval = "prediction", weights = 1)[, -1])),
    leave_one_out = if (all(weights(m) > 0) && max(hatvalues(m)) < 0.999) sqrt(mean((residuals(m) / (1 - hatvalues(m)))^2))
  ))
}

generalized_results <- function(case) {
  m <- fit(case)
  exponential <- case$family == "exponential"
  dispersion <- if (exponential) 1
  s <- summary(m, dispersion = dispersion)
  test <- if (case$family %in% c("binomial", "poisson", "exponential")) "Chisq" else "F"
  link <- predict(m, some_rows(case, m), se.fit = TRUE, dispersion = dispersion)
  limits <- m$family$linkinv(link$fit + outer(link$se.fit, qnorm(c(0.025, 0.975))))
  log_likelihood <- if (exponential) sum(dexp(m$y, 1 / fitted(m), log = TRUE)) else c(logLik(m))
  sequential <- anova(m, test = test, dispersion = dispersion)[-1, ]
  marginal <- function(m, type) {
    table <- car::Anova(m, type = type, test.statistic = "LR")
    without_empty_terms(cbind(df = table$Df, table[, 1, drop = FALSE] * summary(m)$dispersion), table$Df)
  }
  c(case, checks(m, dispersion), list(
    names = I(names(coef(m))), tidy = as_table(cbind(coef(s), coef(s)[, 1] + outer(coef(s)[, 2], qnorm(c(0.025, 0.975))))),
    measures = list(
      deviance = m$deviance, null_deviance = m$null.deviance, dispersion = s$dispersion, log_likelihood = log_likelihood,
      aic = if (exponential) 2 * (m$rank - log_likelihood) else AIC(m)
    ),
    anova1 = if (nrow(sequential)) as_table(sequential[, c(1, 2, ncol(sequential))]),
    anova2 = if (nrow(sequential) > 1) marginal(m, 2),
    anova3 = if (nrow(sequential) > 1 && !anyNA(coef(m))) marginal(summed_to_zero(case), 3),
    intervals = as_table(cbind(m$family$linkinv(link$fit), t(apply(limits, 1, sort))))
  ))
}

categorical_results <- function(case) {
  m <- fit(case, function(...) nnet::multinom(..., reltol = 1e-16, maxit = 1e4, Hess = TRUE, trace = FALSE))
  c(case, list(
    tidy = as_table(cbind(c(t(coef(m))), sqrt(diag(vcov(m))))),
    measures = list(deviance = m$deviance, aic = AIC(m), bic = BIC(m)),
    outcomes = colnames(fitted(m)), probabilities = as_table(head(fitted(m), 3))
  ))
}

nonlinear_results <- function(case) {
  m <- fit(case)
  c(case, list(
    tidy = as_table(coef(summary(m))),
    measures = list(sigma = sigma(m), aic = AIC(m), bic = BIC(m), df_residual = df.residual(m)),
    fitted = head(c(fitted(m)), 3), fitted_se = head(with(list(J = m$m$gradient() / sqrt(if (is.null(weights(m))) 1 else weights(m))), sqrt(rowSums(J %*% vcov(m) * J))), 3)
  ))
}

learnt_results <- function(case) {
  m <- fit(case)
  beyond <- if (grepl("s(", case$formula, fixed = TRUE)) predict(m, data.frame(temp = c(30, 75, 120), wind = c(30, 0, 9)))
  c(case, list(coef = as_table(coef(m), names(coef(m))), beyond = unname(beyond)))
}

nested_results <- function(cases) {
  family <- cases[[1]]$family
  test <- if (!is.null(family)) list(test = if (family == "poisson") "Chisq" else "F")
  table <- do.call(anova, c(lapply(cases, fit), test))
  list(models = cases, table = as_table(table[, c(1:4, ncol(table))]))
}

printed_results <- function(case) {
  m <- lm(as.formula(case$formula), load_data(case$data))
  lines <- capture.output(print(summary(m), width = 200))
  c(case, list(lines = lines[grep("^Residuals:", lines):length(lines)]))
}

options(useFancyQuotes = FALSE, width = 200)
results <- suppressMessages(suppressWarnings(list(
  linear = lapply(linear, linear_results), generalized = lapply(generalized, generalized_results),
  categorical = lapply(categorical, categorical_results), nonlinear = lapply(nonlinear, nonlinear_results),
  learnt = lapply(learnt, learnt_results),
  nested = lapply(nested, nested_results), printed = lapply(printed, printed_results)
)))

write_results(results, "results")
