route <- factor(c("A", "B", "C"))
minutes <- drop(model.matrix(~route) %*% c(32, 5, -3))
numbers("another-baseline", minutes[3], coef(lm(minutes ~ relevel(route, "B")))[3])

numbers("five-diets", p.adjust(0.004, "bonferroni", n = ncol(combn(5, 2))))

plots_with <- function(n, mean, sd) mean + sd * scale(1:n)[, 1]
numbers("pooled-t-from-summaries",
        t.test(plots_with(6, 31, 6), plots_with(18, 26, 3), var.equal = TRUE)$statistic)

one_way <- function(...) {
  groups <- list(...)
  oneway.test(unlist(groups) ~ rep(seq_along(groups), lengths(groups)), var.equal = TRUE)$statistic
}
probes("write-one-way-f",
       one_way(c(1, 3), c(4, 6, 8), c(5, 9, 10, 12)), one_way(c(2.5, 3, 7, 4, 6), c(8, 11)))

penguins <- read.csv("penguins.csv", na.strings = "")
gentoo <- with(subset(penguins, species == "Gentoo"), tapply(body_mass_g, sex, mean))
numbers("males-and-females-by-species",
        gentoo["male"] - gentoo["female"],
        anova(lm(body_mass_g ~ sex * species, penguins))["sex:species", "F value"])

t_with <- function(times) (5 - 3) / sqrt(2^2 / times + 2^2 / times)
numbers("significant-here-not-there",
        t_with(1), uniroot(function(times) t_with(times) - 2, c(1, 100), tol = 1e-12)$root)

numbers("islands-and-species",
        car::Anova(lm(body_mass_g ~ island + species, penguins))["island", "F value"])

parallel <- function(x, y, group) coef(lm(y ~ x + factor(group)))[2]
probes("slope-within-groups",
       parallel(c(1, 2, 3, 6, 7, 8), c(7, 8, 9, 1, 2, 3), c(1, 1, 1, 2, 2, 2)),
       parallel(c(0, 4, 1, 2, 9, 5, 7), c(3, 1, 8, 9, 2, 0, 6), c(1, 1, 2, 2, 3, 3, 1)))

# The mean of a quadratic form: E(Y'AY) = sigma^2 tr(A) + mu'A mu.
mu <- rep(4:6, each = 10)
A <- (outer(mu, mu, "==") / 10 - 1 / 30) / (3 - 1)
numbers("expected-between-mean-square", 2^2 * sum(diag(A)) + mu %*% A %*% mu)

rats <- read.csv("foster_rats.csv", stringsAsFactors = TRUE)
from_j <- coef(summary(lm(weight ~ relevel(mother, "J"), rats)))[3, ]
numbers("four-foster-mothers",
        oneway.test(weight ~ mother, rats, var.equal = TRUE)$statistic, from_j[1], from_j[3],
        pairwise.t.test(rats$weight, rats$mother, "bonferroni")$p.value["J", "A"])

years <- lapply(split(read.csv("bike_rides.csv"), ~year), lm, formula = rides ~ temp_feel)
numbers("two-years-of-cycling",
        coef(years[["2012"]])[2], diff(sapply(years, predict, data.frame(temp_feel = 70))))
