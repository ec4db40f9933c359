# The models on which linbook must agree with R. "survey" is simulated in regenerate.R.

model <- function(data, formula, ...) list(data = data, formula = formula, ...)
models <- function(data, ...) lapply(c(...), model, data = data)

linear <- c(
  models("cars", "dist ~ speed", "dist ~ 0 + speed", "dist ~ 1", "sqrt(dist) ~ speed + I(speed^2)",
    "dist^2 ~ speed - 1", "dist / speed ~ poly(speed, 3)", "log(dist) ~ np.log(speed)",
    "dist ~ poly(speed, 2, raw = TRUE)", "dist ~ speed + I(speed**2) + offset(2 * speed)",
    "dist ~ speed + I((speed > 15) * (speed - 15))"),
  models("airquality", "ozone ~ temp + wind", "ozone ~ .", "ozone ~ . - solar_r",
    "log10(ozone) ~ (temp + wind + solar_r)^2", "ozone ~ poly(solar_r, degree = 2) * scale(wind)",
    "log2(ozone) ~ factor(month) + temp", "ozone ~ C(month) / temp",
    "temp ~ sin(2 * pi * day / 31) + cos(2 * pi * day / 31) + abs(month - 7)",
    "ozone ~ exp(-wind / 10) + I(temp >= 80) + log(solar_r, 2)"),
  models("penguins", "body_mass_g ~ species * sex", "bill_depth_mm ~ bill_length_mm * species",
    "body_mass_g ~ species * island", "body_mass_g ~ 0 + species:sex",
    "body_mass_g ~ sex + relevel(species, ref = \"Gentoo\")",
    "body_mass_g ~ flipper_length_mm:species + sex", "body_mass_g ~ species * sex * factor(year)",
    "scale(body_mass_g) ~ I(island == \"Dream\") + I(species %in% c(\"Adelie\", \"Gentoo\"))"),
  models("tooth_growth", "len ~ supp * factor(dose)", "len ~ supp / log(dose) - 1",
    "len ~ factor(dose, levels = c(2, 1, 0.5)) + supp"),
  models("warpbreaks", "breaks ~ wool * tension", "breaks ~ tension %in% wool", "breaks ~ wool + tension %in% wool"),
  models("whiteside", "gas ~ insul * temp"),
  models("sleep", "extra ~ group + id"),
  models("plant_growth", "weight ~ group", "weight ~ group - 1"),
  models("longley", "employed ~ ."),
  models("sat", "sat ~ expend + frac", "sat ~ expend + verbal + I(verbal - 2 * expend) + ratio"),
  models("orange", "circumference ~ age:tree"),
  models("galton_families", "child_height ~ gender * (mother + father)"),
  models("survey", "y ~ x * a * b", "y ~ b:a + x", "y ~ 0 + x + a + b", "y ~ 0 + x:a + b", "y ~ a * b - a",
    "y ~ (a + b + flag)^3 - a:b:flag", "y ~ a * cell", "y ~ x + a / cell", "y ~ flag - 1", "y ~ a / b / x",
    "y ~ `leaf area` + log(`leaf area`):b + größe + class", "y - x ~ cbind(x, größe) * flag",
    "y ~ a + (x > 0)", "y > 3 ~ x + I(!flag & x < 1 | größe > 2)", "y ~ factor(class %% 2) + machine.diff",
    "y ~ scale(x, scale = FALSE) * b + offset(größe) + offset(-x)", "y ~ a * b * flag"),
  models("survey", "y ~ atan(x) + tanh(größe) + floor(`leaf area`) + pmax(x, 0) + plogis(x) + asin(1 / größe)",
    "y ~ round(x, 2) + pmin(x, größe, 1) + qnorm(größe / 4) + ifelse(flag, x, 0) + sign(x)",
    "y ~ ifelse(x > 0, \"up\", \"down\") + factor(class, levels = 4:1) + I(sometimes %in% 1:2)",
    "y ~ factor(class, levels = 1:4, labels = c(\"d\", \"c\", \"b\", \"a\"))",
    "y ~ ns(x, 3) * b", "y ~ 0 + ns(x, df = 4, intercept = TRUE) + größe", "y ~ ns(x, 1) + ns(größe, 2):a",
    "y ~ ns(x, knots = c(0.5, -0.5), Boundary.knots = c(-1, 1))", "y ~ ns(x, 4, Boundary.knots = c(-1, 1.2))",
    "y ~ bs(x)", "y ~ bs(x, df = 4, degree = 2) * flag", "y ~ 0 + bs(log(größe), 6, intercept = TRUE)",
    "y ~ bs(x, knots = -1:1, degree = 1)", "y ~ bs(x, knots = c(0, 0), Boundary.knots = c(-1.2, 1.3)) + a",
    "y ~ cut(x, c(-Inf, -0.25, 0.33333, Inf)) * b", "y ~ 0 + cut(class, 1:4, include.lowest = TRUE) + x",
    "y ~ cut(machine.diff, breaks = seq(-50000, 50000, by = 50000), right = FALSE, include.lowest = TRUE)",
    "y ~ cut(größe, c(0, 2, 3), labels = c(\"small\", \"large\")) + cut(x, -1:1 * 9, labels = FALSE)",
    "y ~ C(a, sum) * C(b, sum)", "y ~ C(a, helmert) * x + C(b, contr.sum)", "y ~ 0 + C(a, Sum) * C(b, helmert)",
    "y ~ C(a, contr.poly) * b", "y ~ C(a, sum) / C(b, poly)"),
  list(
    model("survey", "y ~ ns(x, 2) * C(a, sum)", weights = "w"),
    model("survey", "y ~ bs(x, 5) + C(a, poly) * C(b, helmert)", weights = "sometimes"),
    model("pearson_lee", "daughter ~ mother", weights = "frequency"),
    model("cars", "dist ~ 0 + poly(speed, 2)", weights = "speed"),
    model("survey", "y ~ x + a * b", weights = "w"),
    model("survey", "y ~ 0 + a + x + offset(größe)", weights = "w"),
    model("survey", "y ~ a * cell + x", weights = "w"),
    model("survey", "y ~ x + a", weights = "sometimes")
  )
)

shuttle <- "cbind(failures, rings - failures) ~ temperature"
generalized <- c(
  lapply(c("logit", "probit", "cloglog", "cauchit", "log"), function(link) {
    model("challenger", shuttle, family = "binomial", link = link)
  }),
  list(
    model("challenger", "failures / rings ~ temperature + pressure", family = "binomial", weights = "rings"),
    model("challenger", "failures > 0 ~ temperature", family = "binomial"),
    model("ucb_admissions", "admit ~ gender * dept", family = "binomial", weights = "freq"),
    model("penguins", "sex ~ species + body_mass_g + bill_depth_mm", family = "binomial"),
    model("survey", "cbind(count, class) ~ x + a", family = "binomial", weights = "sometimes"),
    model("insect_sprays", "count ~ spray", family = "poisson"),
    model("insect_sprays", "count ~ spray", family = "poisson", link = "sqrt"),
    model("insect_sprays", "count ~ 0 + spray", family = "poisson"),
    model("warpbreaks", "breaks ~ wool + tension", family = "poisson", link = "identity"),
    model("warpbreaks", "breaks ~ wool * tension", family = "quasipoisson"),
    model("survey", "count ~ x + a * b + offset(log(größe))", family = "poisson"),
    model("survey", "count ~ ns(x, 2) + C(a, helmert) * C(b, sum)", family = "poisson", weights = "w"),
    model("survey", "count ~ a * cell + x", family = "poisson", weights = "w"),
    model("survey", "count ~ 0 + x + offset(log(größe))", family = "quasipoisson", weights = "w"),
    model("airquality", "ozone ~ temp + wind", family = "gamma"),
    model("airquality", "ozone ~ poly(temp, 2) + wind", family = "gamma", link = "log", weights = "month"),
    model("cars", "dist ~ speed", family = "gamma", link = "identity"),
    model("leukaemia", "time ~ ag * log(wbc)", family = "exponential"),
    model("aircondit", "hours ~ 1", family = "exponential"),
    model("survey", "y ~ x + a", family = "gaussian", weights = "w"),
    model("cars", "dist ~ speed", family = "gaussian", link = "log"),
    model("cars", "dist ~ speed", family = "gaussian", link = "inverse")
  )
)

categorical <- list(
  model("womenlf", "partic ~ hincome + children"),
  model("womenlf", "relevel(partic, \"not.work\") ~ hincome * children + region"),
  model("survey", "a ~ x + b", weights = "class"),
  model("survey", "a ~ ns(x, 2) + C(b, sum)"),
  model("survey", "factor(class) ~ 0 + x + flag"),
  model("survey", "cbind(count, class, sometimes) ~ x")
)

nonlinear <- list(
  model("puromycin", "rate ~ vm * conc / (k + conc)", start = list(vm = 200, k = 0.1)),
  model("puromycin", "rate ~ (vm + d * (state == \"treated\")) * conc / (k + conc)", start = list(vm = 160, d = 0, k = 0.1)),
  model("us_population", "population ~ top / (1 + exp((middle - year) / span))", start = list(top = 300, middle = 1950, span = 40)),
  model("cars", "dist ~ a * speed^b", start = list(a = 1, b = 1), weights = "speed"),
  model("airquality", "sqrt(ozone) ~ a + exp(b * (temp - 70)) / wind^c", start = list(a = 4, b = 0.1, c = 0.5))
)

# Columns that are learnt from the data. They are compared in shuffled rows, and beyond the data's range.
learnt <- models("airquality", "ozone ~ ns(temp, 4) + bs(wind, 5)", "ozone ~ bs(temp, knots = 80, degree = 2) * ns(wind)",
  "ozone ~ ns(temp, knots = c(70, 85), intercept = TRUE) - 1", "ozone ~ C(month, poly) + C(day %% 7, helmert)",
  "ozone ~ C(month, sum) * C(temp > 85, helmert)", "ozone ~ cut(temp, 4) + cut(solar_r / 1e4 + 1, 3)")

# Each is the smaller model, then the larger.
nested <- list(
  list(model("cars", "dist ~ speed"), model("cars", "dist ~ poly(speed, 2)"), model("cars", "dist ~ factor(speed)")),
  list(model("sat", "sat ~ expend + frac + ratio"), model("sat", "sat ~ expend")),
  list(model("sat", "sat ~ offset(2 * verbal)"), model("sat", "sat ~ verbal")),
  list(model("sat", "sat ~ I(expend + ratio)", weights = "frac"), model("sat", "sat ~ expend * ratio", weights = "frac")),
  list(model("warpbreaks", "breaks ~ wool", family = "poisson"), model("warpbreaks", "breaks ~ wool * tension", family = "poisson")),
  list(model("airquality", "ozone ~ temp", family = "gamma"), model("airquality", "ozone ~ temp * wind", family = "gamma")),
  nonlinear[1:2]
)

printed <- c(
  models("cars", "dist ~ speed"), models("longley", "employed ~ ."), models("orange", "circumference ~ age"),
  models("airquality", "ozone ~ temp + wind"), models("global_temp", "anomaly ~ year"),
  models("election", "absentee_diff ~ machine_diff"), models("penguins", "body_mass_g ~ species * sex"),
  models("plant_growth", "weight ~ group"), models("sat", "sat ~ expend + frac")
)
