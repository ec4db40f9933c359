# The values come from the R that the page shows, so the two cannot drift apart.
last <- list()
for (code in shown_code("r-to-python")) last[[code]] <- eval(parse(text = code))
shown <- function(text) last[[which(grepl(text, names(last), fixed = TRUE))[1]]]
numbers <- function(table) unname(as.matrix(as.data.frame(table)))

tight_rings <- update(rings, control = glm.control(epsilon = 1e-14))
tight_curve <- update(curve, control = nls.control(tol = 1e-8))
tight_tired <- lmerTest::lmer(formula(tired), nights, control = lme4::lmerControl("bobyqa", optCtrl = list(rhoend = 1e-12)))
tight_work <- update(work, reltol = 1e-16, maxit = 1000)

# What "Deliberate differences" says of R.
d <- data.frame(x = 1:6, y = c(2, 3, 7, 8, 14, 19), o = c(1, 5, 2, 7, 3, 4),
                g = c("a", "a", "b", "a", "b", "b"), k = rep(c("a", "b", "c"), 2))
w <- c(1, 1, 1, 1, 0, 0)
fails <- function(call) inherits(try(call, silent = TRUE), "try-error")
warns <- function(call) tryCatch({ call; FALSE }, warning = function(w) TRUE)
width <- function(formula, ...) length(coef(lm(formula, transform(d, ...))))
aliased <- lm(y ~ x + z, transform(d, z = 2 * x))
counts <- glm(y ~ x, poisson, d)
suppressWarnings(stopifnot(
  width(y ~ x + x^2) == 2, width(y ~ x * x) == 2, width(y ~ x + y) == 2,
  width(y ~ x - offset(o)) == 2, width(y ~ x + g:offset(o)) == 2, width(y ~ x + (1 | o)) == 3,
  width(y ~ relevel(factor(x + 1), 2)) == 6,
  names(coef(lm(y ~ ordered(k), d)))[2] == "ordered(k).L",
  is.matrix(coef(lm(cbind(y, o) ~ x, d))),
  width(y ~ x, x = as.character(1:6)) == 6, width(y ~ x, x = c(1:5, "?")) == 6,
  width(y ~ x, x = paste0("2024-03-0", 1:6)) == 6,
  width(y ~ g, g = c("a", "a ", "", "a", "a", "a")) == 3,
  as.numeric(as.POSIXct("1970-01-02", tz = "UTC")) == 86400,
  nobs(lm(y ~ log(x - 1.5), d)) == 5, nobs(lm(y ~ factor(k, levels = c("c", "a")), d)) == 4,
  fails(width(y ~ poly(x, 2), x = c(1:5, NA))),
  mean(model.matrix(lm(y ~ scale(x), transform(d, y = c(1:5, NA))))[, 2]) < -0.1,
  !warns(lm(y ~ x + I(2 * x), d)), warns(predict(aliased, data.frame(x = 1, z = 5))),
  is.finite(predict(aliased, data.frame(x = 1, z = 5))),
  is.na(coef(lm(y ~ I(1e9 + x), d))[2]),
  warns(summary(lm(I(2 * x) ~ x, d))),
  summary(lm(y ~ x + offset(o), d))$r.squared > summary(lm(I(y - o) ~ x, d))$r.squared + 0.01,
  AIC(glm(y ~ x, data = d, weights = w)) == Inf,
  BIC(glm(y ~ x, poisson, d, w)) > BIC(glm(y ~ x, poisson, d[1:4, ])) + 0.1,
  sandwich::vcovHC(lm(y ~ x, d, weights = w))[1] < sandwich::vcovHC(lm(y ~ x, d[1:4, ]))[1] / 2,
  !fails(anova(lm(y ~ x, d), lm(y ~ k, d))),
  ncol(anova(counts)) == 4, "LR Chisq" %in% names(car::Anova(glm(y ~ x, quasipoisson, d))),
  fails(car::vif(lm(y ~ x, d))), warns(sandwich::vcovHC(lm(y ~ I(x == 1), d))),
  all.equal(predict(counts), log(fitted(counts))),
  all.equal(sum(residuals(counts)^2), deviance(counts)),
  !is.matrix(predict(counts, d, interval = "confidence")),
  !is.matrix(predict(curve, treated, interval = "confidence")),
  fails(glm(g ~ x, binomial, d)),
  fails(car::linearHypothesis(fostered, c("motherB = 0", "2 motherB = 0"))),
  fails(car::linearHypothesis(aliased, "x + 2 z = 0")),
  "Chisq" %in% names(car::linearHypothesis(glm(y ~ x, quasipoisson, d), "x = 0")),
  "Chisq" %in% names(car::linearHypothesis(curve, "k = 0")),
  nrow(ref_grid(lm(y ~ g + cut(x, c(0, 2, 6)), d))@grid) == 12,
  ref_grid(glm(y ~ g + offset(log(o)), poisson, d), at = list(o = 1))@grid$.offset. > 1,
  is.na(summary(emmeans(MASS::rlm(y ~ g, d), "g"))$df),
  all.equal(coef(glm(factor(k) ~ x, binomial, d)), coef(glm(k != "a" ~ x, binomial, d))),
  !warns(glm(c(0, 0, 0, 0, 0, 1) ~ g, binomial, d)),
  fails(lm(y ~ relevel(g, "b"), d)), fails(lm(y ~ relevel(x, "2"), d)),
  as.numeric(as.difftime(2, units = "hours")) == 2,
  car::Anova(lm(y ~ x + o + I(2 * o), d))["o", "Df"] == 0,
  is.factor(predict(work)), is.null(df.residual(work)),
  c(logLik(tired)) == -lme4::REMLcrit(tired) / 2, fails(predict(tired, data.frame(days = 2))),
  !fails(lme4::lmer(reaction ~ factor(subject) + (1 | subject), nights)),
  fails(MASS::rlm(y ~ x + I(2 * x), d)), fails(nlme::gls(y ~ x + offset(o), d)),
  fails(nlme::gls(y ~ x, transform(d, x = c(1:5, NA)))), ncol(coef(summary(huber))) == 3,
  abs(predict(huber, data.frame(dist = 0, climb = 0), se.fit = TRUE)$se.fit - sqrt(vcov(huber)[1])) > 0.01,
  fails(glm(I(y - 2) ~ x, gaussian("log"), d)),
  fails(nls(I(2 * x^1.5) ~ a * x^b, d, list(a = 1, b = 1))),
  AIC(glm(I(y + 0.5) ~ x, poisson, d)) == Inf
))

list(
  cells = lapply(list(
    "read_data(StringIO" = shown("read.csv(text"),
    "cars.head(" = shown("head(cars"),
    "len(big)" = shown("nrow(big)"),
    "relevel(supp" = shown("relevel(supp"),
    "pd.Categorical(" = shown("teeth$dose <-"),
    "C(supp, sum)" = shown("C(supp, sum)"),
    "cut(speed" = shown("cut(speed"),
    "ns(speed" = shown("ns(speed"),
    "weights=1" = shown("weights = 1"),
    "fit.confint(" = shown("confint(fit"),
    "fit.predict(" = shown("new <-"),
    "fit.confidence_interval(" = shown('"confidence"'),
    "fit.prediction_interval(" = shown('"prediction"'),
    "anova(large)" = shown("anova(large)"),
    "anova(small, large)" = shown("anova(small, large)"),
    "means(fostered" = as.data.frame(shown('emmeans(fostered'))[c(2, 3, 5, 6)],
    "joint_test(fostered" = shown("linearHypothesis(fostered")[2, 5:6],
    "update(large" = shown("update(large"),
    "step(large" = shown("step(large"),
    "subsets(large)" = shown("regsubsets("),
    "lasso(large" = as.matrix(shown("glmnet(x")),
    "lack_of_fit(fit)" = shown("factor(speed)"),
    "durbin_watson(fit)" = with(shown("dwtest("), unname(c(statistic, p.value))),
    "cluster=trees" = shown("vcovCL("),
    "checks =" = shown("checks <-"),
    "vif(large)" = shown("vif(large)"),
    "robust(fit" = shown("vcovHC(fit"),
    "stats.norm.pdf(" = shown("dnorm(")
  ), numbers),
  iterative_cells = lapply(list(
    "rings = glm(" = coef(summary(tight_rings)),
    "rings.predict(" = predict(tight_rings, data.frame(temperature = c(53, 70)), "response"),
    "curve = nls(" = coef(summary(tight_curve))[, 1:2],
    "work = multinomial(" = t(coef(tight_work)),
    "trend = gls(" = shown("nlme::gls("),
    "tired = mixed(" = coef(summary(tight_tired))[, 1:3],
    "tired.predict(" = shown("predict(tired"),
    "huber = rlm(" = coef(summary(MASS::rlm(time ~ dist + climb, races, acc = 1e-12, maxit = 200)))[, 1:2]
  ), numbers),
  pairs = numbers(as.data.frame(shown("pairs(emmeans"))[c(1, 2, 4, 3, 5, 6), c(2, 3, 7, 8, 5, 6)]),
  one_contrast = numbers(shown("deltaMethod(fostered")),
  dropped = numbers(shown("drop1(large")[-1, c(1, 4, 5, 6)]),
  added = numbers(shown("add1(small")[-1, c(1, 4, 5, 6)]),
  power = shown("MASS::boxcox("),
  profile = numbers(shown("confint(rings)")),
  type_2 = numbers(shown("Anova(lm(")),
  type_3 = numbers(shown("type = 3"))[-1, ],
  parts = list(
    "fit.coef" = coef(fit), "fit.tidy()" = unname(coef(summary(fit))),
    "fit.fitted" = fitted(fit), "fit.residuals" = residuals(fit), "fit.sigma" = sigma(fit),
    "fit.r_squared" = summary(fit)$r.squared, "fit.vcov" = unname(vcov(fit)),
    "fit.X" = numbers(model.matrix(fit)), "fit.n" = nobs(fit),
    "fit.df_residual" = df.residual(fit), "fit.log_likelihood" = c(logLik(fit)),
    "fit.aic" = AIC(fit), "fit.bic" = BIC(fit)
  ),
  band = numbers(ggplot2::layer_data(shown("geom_smooth"), 2)[c(1, 80), c("x", "ymin", "ymax")]),
  draws = shown("rnorm("),
  wald = unname(confint.default(tight_rings)),
  offset_r_squared = summary(lm(I(y - o) ~ x, d))$r.squared,
  uncentred_r_squared = summary(lm(y ~ 0 + x, d))$r.squared,
  four_rows = c(BIC(glm(y ~ x, poisson, d[1:4, ])), sandwich::vcovHC(lm(y ~ x, d[1:4, ]))[1]),
  quasi_p = anova(glm(y ~ x, quasipoisson, d, epsilon = 1e-14), test = "F")[2, "Pr(>F)"],
  factor_vif = car::vif(lm(y ~ x + k, d))[, "GVIF"]
)
