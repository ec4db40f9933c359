# R's results for update, drop1, add1, step, subsets, ridge and lasso: selection.json.

source("tests/reference/library/tools.R")
model <- function(data, formula, ...) list(data = data, formula = formula, ...)

updated <- function(case) {
  m <- update(fit(case), as.formula(case$change))
  c(case, list(new_formula = paste(trimws(deparse(formula(m), 500)), collapse = ""), coef = as_table(cbind(coef(m)))))
}

# R's AIC for lm leaves out a constant here, and only approximates that of a gamma model.
changed <- function(case, table, sign) {
  m <- fit(case)
  aic <- table$AIC[-1] - table$AIC[1] + AIC(m)
  if (identical(case$family, "gamma")) aic <- sapply(rownames(table)[-1], function(term) AIC(update(m, paste(". ~ .", sign, term))))
  c(case, list(table = as_table(cbind(table$Df[-1], aic, table[-1, ncol(table)]), rownames(table)[-1])))
}
test_for <- function(case) if (is.null(case$family)) "F" else "Chisq"
dropped <- function(case) changed(case, drop1(fit(case), test = test_for(case)), "-")
added <- function(case) changed(case, add1(fit(case), as.formula(case$change), test = test_for(case)), "+")

stepped <- function(case) {
  m <- fit(case)
  upper <- if (is.null(case$upper)) formula(m) else update(formula(m), as.formula(case$upper))
  end <- step(m, list(upper = upper), direction = "both", trace = 0, k = if (case$criterion == "bic") log(nobs(m)) else 2)
  c(case, list(terms = I(labels(terms(end))), n = nobs(end), aic = AIC(end)))
}

best_subsets <- function(case) {
  m <- fit(case)
  w <- if (is.null(weights(m))) rep(1, nobs(m)) else weights(m)
  s <- summary(leaps::regsubsets(model.matrix(m)[, -1], model.response(model.frame(m)), w, nvmax = 50))
  terms <- apply(s$which[, -1], 1, function(kept) I(names(which(kept))), simplify = FALSE)
  fits <- lapply(terms, function(kept) update(m, reformulate(kept, ".")))
  c(case, list(terms = unname(terms), table = as_table(cbind(s$rsq, s$cp, sapply(fits, AIC), sapply(fits, BIC)))))
}

penalized <- function(case) {
  m <- fit(case)
  X <- model.matrix(m)[, -1, drop = FALSE]
  y <- model.response(model.frame(m)) - if (is.null(m$offset)) 0 else m$offset
  w <- if (is.null(weights(m))) rep(1, nrow(X)) else weights(m)
  # glmnet scales y as well, which rescales a ridge penalty.
  sd_y <- sqrt(cov.wt(cbind(y), w, method = "ML")$cov[1])
  one <- function(alpha, lambda) c(as.matrix(coef(glmnet::glmnet(X, y, weights = w, alpha = alpha, lambda = lambda, thresh = 1e-26, maxit = 1e8))))
  c(case, list(coef = as_table(cbind(one(0, case$penalty * sd_y), one(1, case$penalty)), names(coef(m)))))
}

mixed_terms <- "y ~ x + a * b + flag + größe"
results <- suppressWarnings(list(
  update = lapply(list(
    model("airquality", "ozone ~ temp + wind + solar_r", change = ". ~ . - solar_r"),
    model("airquality", "ozone ~ temp + wind", change = "log(.) ~ .^2 + I(wind^2)"),
    model("airquality", "ozone ~ .", change = "~ . - day + factor(month) - month"),
    model("penguins", "body_mass_g / 1000 ~ species * sex", change = "sqrt(.) ~ . - species:sex + island"),
    model("survey", "y ~ x + a + b", weights = "w", change = ". ~ . * flag - b:flag"),
    model("survey", "count ~ x + a + offset(log(größe))", family = "poisson", change = ". ~ . - x"),
    model("challenger", "cbind(failures, rings - failures) ~ temperature", family = "binomial", link = "probit", change = ". ~ 1")
  ), updated),
  drop1 = lapply(list(
    model("airquality", "ozone ~ temp + wind"), model("survey", mixed_terms, weights = "w"),
    model("survey", "y ~ x + a * cell"), model("survey", "y ~ 0 + a + b + poly(x, 2)", weights = "w"),
    model("penguins", "body_mass_g ~ species * island + sex * flipper_length_mm"),
    model("survey", "count ~ x * b + a + offset(log(größe))", family = "poisson"),
    model("survey", "flag ~ x + a * b", family = "binomial"),
    model("leukaemia", "time ~ ag + log(wbc)", family = "gamma", link = "log")
  ), dropped),
  add1 = lapply(list(
    model("airquality", "ozone ~ temp", change = ". ~ . * wind + month"),
    model("survey", "y ~ x + a + b", weights = "w", change = ". ~ .^2 + cell + flag"),
    model("survey", "count ~ x + a", family = "poisson", change = ". ~ . + x:a + log(größe) + cell")
  ), added),
  step = lapply(list(
    model("sat", "sat ~ expend + ratio + salary + frac", criterion = "aic"),
    model("sat", "sat ~ expend + ratio + salary + frac", criterion = "bic"),
    model("airquality", "log(ozone) ~ (temp + wind + solar_r + day)^2", criterion = "aic"),
    model("airquality", "wind ~ .", criterion = "bic"), model("longley", "employed ~ .", criterion = "aic"),
    model("survey", "y ~ x * a * b + cell * a + flag", weights = "w", criterion = "aic"),
    model("survey", "y ~ x + b", criterion = "aic", upper = ". ~ (x + a + b + flag + cell)^2"),
    model("penguins", "body_mass_g ~ sex", criterion = "bic", upper = ". ~ sex * species * flipper_length_mm + island"),
    model("sat", "sat ~ expend + I(2 * expend) + frac + ratio", criterion = "aic"),
    model("survey", "count ~ (x + a + b)^2 + flag + offset(log(größe))", family = "poisson", criterion = "aic"),
    model("womenlf", "children ~ hincome * partic + region", family = "binomial", criterion = "bic")
  ), stepped),
  subsets = lapply(list(
    model("longley", "employed ~ ."), model("airquality", "ozone ~ ."), model("sat", "sat ~ expend + ratio + salary + frac"),
    model("survey", "y ~ x + größe + class + machine.diff + count + sometimes", weights = "w")
  ), best_subsets),
  penalized = lapply(list(
    model("sat", "sat ~ expend + salary + frac", penalty = 0.1), model("sat", "sat ~ expend + salary + frac", penalty = 10),
    model("longley", "employed ~ .", penalty = 2), model("airquality", "log(ozone) ~ .^2", penalty = 0.01),
    model("survey", mixed_terms, weights = "w", penalty = 0.05), model("survey", "y ~ a * cell + offset(x)", penalty = 0.02),
    model("survey", "y ~ x + machine.diff + b", weights = "sometimes", penalty = 0.2),
    model("warpbreaks", "breaks ~ wool * tension", penalty = 0.5)
  ), penalized)
))
write_results(results, "selection")
