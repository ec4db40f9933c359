numbers("from-logs-to-dollars", exp(log(200) + 0.18), 100 * (exp(0.5 * log(1.44)) - 1))

births <- read.csv("births_2014.csv", na.strings = "")
numbers("vanishing-births", sum(is.na(births$fage) & !is.na(births$habit)))

y <- c(9, 10, 11, 12, 40)
b <- uniroot(function(b) sum(pmax(-2, pmin(2, y - b))), range(y), tol = 1e-12)$root
numbers("huber-by-hand", b, MASS::psi.huber(40 - b, k = 2))

probes("write-a-cleaning-rule", c(2, mean(c(20, 0))), c(1, mean(c(6, 0))))

score <- function(price, predicted, sigma) {
  value <- exp(predicted)
  c(median(abs(price - value) / value),
    mean(price >= value / exp(2 * sigma) & price <= value * exp(2 * sigma)))
}
probes("write-a-scorecard",
       score(c(150, 95, 260, 400, 120), c(5.0, 4.7, 5.5, 5.6, 5.1), 0.1),
       score(c(80, 210, 330), c(4.6, 5.3, 5.7), 0.06))

# Ten rows at each x, of which three are filled.
x <- rep(1:5, each = 10)
filled <- ifelse(rep(1:10, 5) <= 3, mean(2 * x), 2 * x)
numbers("filling-in-the-mean", coef(lm(filled ~ x))[2])
