# Only what no R in the chapter computes.
barley <- transform(read.csv("barley.csv"), crop = (yield_1931 + yield_1932) / 2)
models <- list(aov(crop ~ variety, barley), aov(crop ~ location + variety, barley))
squared_fit <- fitted(models[[2]])^2
rats <- read.csv("foster_rats.csv")
crossed <- lm(weight ~ litter * mother, rats)
pairs_of <- function(fit) pairs(suppressMessages(emmeans::emmeans(fit, "mother")))
peas <- coef(summary(lm(yield ~ block + (N + P + K)^2, npk,
                        contrasts = list(N = contr.sum, P = contr.sum, K = contr.sum))))

list(
  p_variety = sapply(models, function(fit) anova(fit)["variety", "Pr(>F)"]),
  p_manchuria = sapply(models, function(fit) TukeyHSD(fit)$variety["T-M", "p adj"]),
  p_non_additivity = anova(lm(crop ~ location + variety + squared_fit, barley))[3, "Pr(>F)"],
  velvet_in_logs = TukeyHSD(aov(log(crop) ~ location + variety, barley))$variety["V-T", "p adj"],
  sigma_without_trebi = sigma(lm(crop ~ location + variety, barley, variety != "T")),
  p_crossed = summary(pairs_of(crossed))$p.value,
  b_less_j = unlist(confint(pairs_of(lm(weight ~ litter + mother, rats)))[5, 5:6]),
  p_interaction = anova(crossed)[3, "Pr(>F)"],
  holm_peas = p.adjust(peas[-(1:6), 4], "holm"),
  power = power.t.test(n = c(8, 17, 64), delta = c(1, 1, 0.5))$power
)
