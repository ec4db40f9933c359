# Any data with exactly these means and this sigma give the same answers.
with_summaries <- function(means, sizes, sigma) {
  g <- factor(rep(seq_along(means), sizes))
  e <- residuals(lm(sin(seq_along(g)) ~ g))
  y <- means[g] + e * sigma / sqrt(sum(e^2) / (length(g) - length(means)))
  lm(y ~ 0 + g)
}
estimate_and_se <- function(id, fit, w) numbers(id, sum(w * coef(fit)), sqrt(w %*% vcov(fit) %*% w))

estimate_and_se("contrast-from-summaries",
                with_summaries(c(40, 46, 49), c(12, 6, 6), 6), c(-1, 0.5, 0.5))

holm <- p.adjust(c(0.030, 0.004, 0.045, 0.012, 0.020), "holm")
numbers("holm-by-hand", sum(holm <= 0.05), holm[3])

estimate_and_se("two-wards",
                with_summaries(c(4, 12, 3, 9), c(40, 10, 10, 40), 2), c(-1, -1, 1, 1) / 2)

# These two work from the figures as the questions print them.
penguins <- read.csv("penguins.csv", stringsAsFactors = TRUE)
masses <- cbind(1, contr.sum(3)) %*% round(coef(lm(body_mass_g ~ C(species, sum), penguins)), 1)
numbers("sum-coded-penguins", masses[3], masses[2] - masses[1])

looms <- read.csv("warpbreaks.csv")
cells <- round(tapply(looms$breaks, looms[c("wool", "tension")], mean), 1)[, c("L", "M")]
spread <- round(sigma(lm(breaks ~ wool * tension, looms)), 1)
estimate_and_se("wool-and-tension-plot",
                with_summaries(c(cells), rep(9, 4), spread), c(1, -1, -1, 1))

flips <- function(d) {
  sums <- Reduce(function(so_far, x) c(so_far + x, so_far - x), d, 0)
  mean(abs(sums) >= abs(sum(d)))
}
probes("write-a-sign-flip-test", flips(c(3, 5, 2, 8, 4)), flips(c(-6, 2, -9, -4, 1, -7, -3)))

numbers("how-many-seedlings", 16 * (5 / 2)^2, 16 * (3 / 2)^2)

gaps <- combn(6, 3, function(fed) abs(sum(2^fed) - sum(2^(1:6)[-fed])))
numbers("tanks-of-fish", mean(gaps == max(gaps)))

controls <- seq(4, 56, by = 4)
numbers("size-of-the-control", controls[which.min(1 / controls + 4 / (60 - controls))])
