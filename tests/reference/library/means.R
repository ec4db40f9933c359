# Writes orchard.csv, and the results of emmeans and car to means.json.
#
#   Rscript tests/reference/library/means.R     (from the project's root, in UTF-8)

source("tests/reference/library/tools.R")
suppressMessages({
  library(emmeans)
  library(lmerTest)
  library(splines)
})
C <- stats::C
emm_options(msg.interaction = FALSE, msg.nesting = FALSE)

# Simulated and shuffled. Plots lie within farms within regions, in unequal numbers; `strip`
# is numbered afresh in each farm, and `spray` is crossed with all of them.
set.seed(3)
n <- 140
plot <- sample(13, n, TRUE)
farm <- c(1, 1, 2, 2, 2, 3, 3, 4, 4, 4, 4, 5, 5)[plot]
orchard <- data.frame(
  region = c("east", "east", "west", "west", "west")[farm], farm = paste0("f", farm), plot = sprintf("p%02d", plot),
  strip = paste0("s", plot - match(farm, c(1, 1, 2, 2, 2, 3, 3, 4, 4, 4, 4, 5, 5)) + 1),
  spray = sample(c("none", "oil", "soap", "sulphur"), n, TRUE, 4:1), netted = rbinom(n, 1, 0.3),
  age = round(runif(n, 3, 30), 1), trees = sample(5:20, n, TRUE), visit = sample(200, n)
)
orchard$crop <- with(orchard, round(40 + age / 2 + 3 * (spray == "oil") + rnorm(13, 0, 3)[as.integer(factor(plot))] + rnorm(n, 0, 4), 1))
orchard$scabbed <- with(orchard, rbinom(n, trees, plogis(age / 20 - 1 - (spray == "sulphur"))))
orchard$crop[c(4, 71)] <- NA
write.csv(orchard, file.path(here, "orchard.csv"), row.names = FALSE, quote = FALSE, na = "")

case <- function(data, formula, factor, ...) list(data = data, formula = formula, factor = I(factor), ...)
mean_cases <- list(
  case("plant_growth", "weight ~ group", "group"),
  case("plant_growth", "weight ~ 0 + group", "group", level = 0.9),
  case("foster_rats", "weight ~ litter + mother", "mother"),
  case("foster_rats", "weight ~ litter * mother", "mother"),
  case("foster_rats", "weight ~ litter * mother", "mother", by = "litter", level = 0.99),
  case("foster_rats", "weight ~ litter * mother", c("litter", "mother")),
  case("foster_rats", "weight ~ litter:mother", "litter"),
  case("foster_rats", "weight ~ litter * mother", "mother", at = list(litter = c("A", "J"), mother = c("J", "A", "B"))),
  case("barley", "(yield_1931 + yield_1932) / 2 ~ location + variety", "variety"),
  case("barley", "yield_1932 ~ yield_1931 + variety", "variety"),
  case("tooth_growth", "len ~ supp * factor(dose)", "dose", by = "supp"),
  case("tooth_growth", "len ~ supp * factor(dose)", "supp"),
  case("tooth_growth", "len ~ supp * log(dose)", "supp"),
  case("tooth_growth", "len ~ supp * dose", "supp", by = "dose", at = list(dose = c(0.5, 1.25))),
  case("tooth_growth", "len ~ supp + dose", "dose", at = list(dose = c(0.5, 1, 1.5, 2))),
  case("warpbreaks", "log(breaks) ~ wool * tension", "tension"),
  case("warpbreaks", "sqrt(breaks) ~ wool + tension", "tension"),
  case("penguins", "body_mass_g ~ species * sex + flipper_length_mm", "species"),
  case("penguins", "body_mass_g ~ species * island", "island", by = "species"),
  case("penguins", "body_mass_g ~ species + island + sex + factor(year)", "species", by = c("sex", "year")),
  case("survey", "y ~ a * b + x", "a", weights = "w"),
  case("survey", "y ~ a + b + x", "a", weights = "sometimes"),
  case("survey", "y ~ a * cell", "a"),
  case("survey", "y ~ a * cell", "cell", by = "a"),
  case("survey", "y ~ a * cell + b", "b"),
  case("survey", "y ~ a * cell + x", c("a", "cell"), weights = "w"),
  case("survey", "y ~ a / cell", "a"),
  case("survey", "y ~ a * flag + poly(x, 2)", "flag"),
  case("survey", "y ~ a * flag + scale(x) + I(x^2) + log(größe)", "a"),
  case("survey", "y ~ a + x:b + x:größe", "a", at = list(x = c(-1, 2))),
  case("survey", "y ~ a + I(x > 0) + factor(class)", "class"),
  case("survey", "y ~ a + x + I(2 * x) + offset(größe)", "a"),
  case("survey", "y ~ (a + b + flag)^3", "b", by = "flag"),
  case("orchard", "crop ~ spray * netted + age", "spray"),
  case("orchard", "crop ~ spray + netted", "netted"),
  case("orchard", "crop ~ region + farm + spray", "region"),
  case("orchard", "crop ~ region + farm + spray", "spray"),
  case("orchard", "crop ~ region + farm + spray", "farm"),
  case("orchard", "crop ~ region / farm + age", "farm", by = "region"),
  case("orchard", "crop ~ farm / strip + spray", "farm"),
  case("orchard", "crop ~ farm / strip + spray", "strip", by = "farm"),
  case("orchard", "crop ~ region + farm + plot + age", "region", weights = "trees"),
  case("orchard", "crop ~ region * spray + plot", "spray", by = "region"),
  case("orchard", "crop ~ spray * ns(age, 2)", "spray", at = list(age = 10)),
  case("orchard", "crop ~ spray + region + age", "spray", robust = "HC3"),
  case("orchard", "scabbed ~ spray + age", "spray", robust = "HC1", cluster = "plot"),
  case("orchard", "crop ~ spray + region + age", "spray", model = "rlm"),
  case("orchard", "crop ~ spray * region + age", "spray", by = "region", model = "gls", time = "visit"),
  case("orchard", "crop ~ spray + region + age + (1 | plot)", "spray", model = "mixed"),
  case("orchard", "crop ~ spray * region + (1 | plot)", c("spray", "region"), model = "mixed", weights = "trees"),
  case("orchard", "crop ~ farm + age + (1 | plot)", "farm", model = "mixed"),
  case("barley", "yield_1931 ~ variety + (1 | location)", "variety", model = "mixed"),
  case("sleep_restriction", "reaction ~ days + (days | subject)", "days", at = list(days = c(0, 4, 9)), model = "mixed"),
  case("insect_sprays", "count ~ spray", "spray", family = "poisson"),
  case("insect_sprays", "count ~ spray", "spray", family = "quasipoisson"),
  case("insect_sprays", "count ~ spray", "spray", family = "poisson", link = "sqrt"),
  case("warpbreaks", "breaks ~ wool * tension", "tension", family = "gamma"),
  case("warpbreaks", "breaks ~ wool + tension", "tension", family = "gaussian", link = "log"),
  case("survey", "count ~ a * b + x + offset(log(größe))", "a", family = "poisson"),
  case("survey", "count ~ a + offset(log(größe))", "a", family = "poisson", at = list(größe = 1), offset = 0),
  case("survey", "count ~ a * cell", "cell", family = "poisson"),
  case("survey", "flag ~ a + x", "a", family = "binomial", link = "probit"),
  case("orchard", "cbind(scabbed, trees - scabbed) ~ spray * region + age", "spray", by = "region", family = "binomial")
)

fitters <- function(case) list(
  multinomial = function(...) nnet::multinom(..., trace = FALSE, Hess = TRUE, reltol = 1e-15),
  rlm = function(...) do.call(MASS::rlm, list(..., acc = 1e-13, maxit = 1000)),
  gls = function(formula, data) do.call(nlme::gls, list(formula, data, nlme::corAR1(0.1, reformulate(case$time)))),
  mixed = function(...) do.call(lmer, list(..., control = lmerControl("bobyqa", optCtrl = list(rhoend = 1e-12))))
)
model_of <- function(case) fit(case, if (!is.null(case$model)) fitters(case)[[case$model]])
residual_df <- function(model) length(residuals(model)) - sum(!is.na(coef(model)))

# emmeans finds Tukey's multiple to four places only, so it is found again here.
tukey_limits <- function(pairs, by, level) {
  size <- ave(pairs$SE, if (is.null(by)) 0 * seq_along(pairs$SE) else interaction(pairs[by]), FUN = length)
  k <- (1 + sqrt(1 + 8 * size)) / 2
  multiple <- mapply(function(k, df) {
    if (is.na(df)) return(NA)
    if (k == 2) return(qt((1 + level) / 2, df))
    uniroot(function(q) ptukey(q, k, df) - level, c(1, 30), tol = 1e-13)$root / sqrt(2)
  }, k, pairs$df)
  pairs$estimate + outer(multiple * pairs$SE, c(-1, 1))
}

with_means <- function(case) {
  model <- model_of(case)
  level <- if (is.null(case$level)) 0.95 else case$level
  arguments <- list(model, as.character(case$factor), by = case$by, at = as.list(case$at), lmer.df = "satterthwaite")
  if (isTRUE(case$model %in% c("gls", "rlm"))) arguments$df <- residual_df(model)
  if (!is.null(case$robust)) arguments$vcov. <- sandwich::vcovHC(model, case$robust)
  if (!is.null(case$cluster)) {
    cluster <- load_data(case$data)[[case$cluster]]
    arguments$vcov. <- sandwich::vcovCL(model, cluster, case$robust)
    arguments$df <- nlevels(cluster) - 1
  }
  arguments$offset <- case$offset
  grid <- do.call(emmeans, arguments)
  means <- as.data.frame(summary(grid, level = level, type = if (is.null(case$family)) "link" else "response"))
  keys <- names(grid@levels)
  numbers <- means[setdiff(names(means), c(keys, "df"))]
  # A link that decreases leaves the limits in the wrong order.
  numbers[3:4] <- list(do.call(pmin, numbers[3:4]), do.call(pmax, numbers[3:4]))
  case$labels <- lapply(means[keys], function(labels) I(as.character(labels)))
  case$means <- list(values = unname(as.matrix(numbers)))
  for (adjust in c("tukey", "holm", "bonferroni", "scheffe", "none")) {
    pairs <- as.data.frame(summary(pairs(grid, adjust = adjust), infer = TRUE, level = level))
    # emmeans subtracts the later level from the earlier.
    pairs$estimate <- -pairs$estimate
    limits <- -pairs[ncol(pairs) - 2:3]
    if (adjust == "tukey") limits <- tukey_limits(pairs, case$by, level)
    if (adjust == "none") case$differences <- list(values = unname(cbind(pairs$estimate, pairs$SE, -pairs[[ncol(pairs) - 1]])))
    case$adjusted[[adjust]] <- list(values = unname(as.matrix(cbind(pairs$p.value, limits))))
  }
  case
}

hypothesis <- function(data, formula, rows, value = 0, ...) list(data = data, formula = formula, rows = rows, value = I(value), ...)
hypotheses <- list(
  hypothesis("cherry_trees", "log(volume) ~ log(diameter) + log(height)", list(list(`log(diameter)` = 1), list(`log(height)` = 1)), c(2, 1)),
  hypothesis("plant_growth", "weight ~ group", list(list(grouptrt1 = 0.5, grouptrt2 = 0.5))),
  hypothesis("foster_rats", "weight ~ litter * mother", list(list(motherB = 1, `litterB:motherB` = 1), list(motherJ = 1, motherI = -1))),
  hypothesis("airquality", "ozone ~ temp + wind + solar_r", list(list(`(Intercept)` = 2, temp = 150), list(wind = 1, solar_r = 40)), c(100, -1)),
  hypothesis("survey", "y ~ a * b + x", list(list(aq = 1, ar = -1), list(x = 1), list(`aq:bv` = 1)), c(1, 1, 0), weights = "w"),
  hypothesis("survey", "y ~ a + x + machine.diff", list(list(x = 1, machine.diff = 1e4), list(ar = 2)), weights = "sometimes"),
  hypothesis("survey", "y ~ a * cell", list(list(aq = 1, `aq:celll` = 1), list(cellm = 1))),
  hypothesis("survey", "y ~ a + x", list(list(aq = 1), list(ar = 1)), robust = "HC3"),
  hypothesis("survey", "count ~ a + x + offset(log(größe))", list(list(aq = 1), list(x = 3)), c(0, 1), family = "poisson"),
  hypothesis("survey", "count ~ a + x", list(list(aq = 1, ar = -1), list(x = 1)), family = "quasipoisson"),
  hypothesis("challenger", "cbind(failures, rings - failures) ~ temperature", list(list(`(Intercept)` = 1, temperature = 31)), family = "binomial"),
  hypothesis("puromycin", "rate ~ vm * conc / (k + conc)", list(list(vm = 1), list(k = 1000, vm = -0.25)), c(200, 0), start = list(vm = 200, k = 0.1)),
  hypothesis("womenlf", "partic ~ hincome + children", list(list(`not.work:hincome` = 1, `parttime:hincome` = -1), list(`parttime:childrenpresent` = 1)), model = "multinomial"),
  hypothesis("orchard", "crop ~ spray + age", list(list(sprayoil = 1, spraysoap = -1), list(age = 2)), 1, model = "rlm"),
  hypothesis("lake_huron", "level ~ year", list(list(`(Intercept)` = 1, year = 1950), list(year = 100)), c(579, 0), model = "gls", time = "year"),
  hypothesis("orchard", "crop ~ spray + region + (1 | plot)", list(list(regionwest = 1), list(sprayoil = 1, spraysoap = -1)), c(0, 2), model = "mixed"),
  hypothesis("orchard", "crop ~ C(spray, sum) + age", list(list(`C(spray, sum)1` = 1), list(`C(spray, sum)3` = 1, age = 1)))
)

as_rows <- function(case, b) t(sapply(case$rows, function(row) replace(0 * b, names(row), unlist(row))))

with_satterthwaite <- function(case, model) {
  C <- as_rows(case, fixef(model))
  # lmerTest rotates the rows and not their values, so the hypothesis is moved to zero first.
  moved <- model
  moved@beta <- model@beta - drop(MASS::ginv(C) %*% case$value)
  joint <- contestMD(moved, C)
  alone <- do.call(rbind, lapply(seq_len(nrow(C)), function(i) contest1D(model, C[i, ], case$value[i], confint = TRUE)))
  case$joint <- unlist(joint[c("F value", "Pr(>F)")], use.names = FALSE)
  case$df <- c(joint$NumDF, joint$DenDF)
  case$contrasts <- list(values = unname(as.matrix(alone[c("Estimate", "Std. Error", "t value", "Pr(>|t|)", "lower", "upper")])))
  case
}

with_tests <- function(case) {
  model <- model_of(case)
  if (identical(case$model, "mixed")) return(with_satterthwaite(case, model))
  V <- if (is.null(case$robust)) vcov(model) else sandwich::vcovHC(model, case$robust)
  b <- setNames(c(t(coef(model))), rownames(V))
  known <- !is.na(b)
  b <- b[known]
  V <- V[known, known]
  C <- as_rows(case, b)
  d <- rep_len(case$value, nrow(C))
  df <- if (any(c(case$model, case$family) %in% c("multinomial", "poisson", "binomial"))) Inf else nobs(model) - length(b)
  test <- function(rows) {
    table <- car:::linearHypothesis.default(
      model, C[rows, , drop = FALSE], d[rows], test = if (is.finite(df)) "F" else "Chisq", vcov. = V, coef. = b,
      error.df = df, suppress.vcov.msg = TRUE
    )
    unlist(table[2, ncol(table) - 1:0], use.names = FALSE)
  }
  case$joint <- test(seq_along(d))
  case$df <- I(c(nrow(C), if (is.finite(df)) df))
  estimate <- drop(C %*% b)
  se <- sqrt(diag(C %*% V %*% t(C)))
  alone <- sapply(seq_along(d), test)
  margin <- se * qt(0.975, if (is.null(case$family)) df else Inf)
  columns <- cbind(estimate, se, sign(estimate - d) * sqrt(alone[1, ]), alone[2, ], estimate - margin, estimate + margin)
  case$contrasts <- list(values = unname(columns))
  case
}

write_results(list(means = lapply(mean_cases, with_means), hypotheses = lapply(hypotheses, with_tests)), "means")
