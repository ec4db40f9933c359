meat <- subset(read.csv("meat_spectra.csv"), select = -c(water, protein))
train <- meat[1:172, ]
X <- as.matrix(meat[, 1:100])

# lm.ridge scales by the standard deviation with divisor n, and its lambda is n times ours.
ridge <- function(penalty) drop(cbind(1, X) %*% coef(MASS::lm.ridge(fat ~ ., train, lambda = 172 * penalty)))
scores <- data.frame(fat = meat$fat, score = ridge(1e-6))
errors <- meat$fat - cbind(predict(lm(fat ~ ., train), meat), scores$score,
                           predict(lm(fat ~ splines::ns(score, 3), scores[1:172, ]), scores))
unseen <- !duplicated(meat) & 1:215 > 172
d <- eigen(cor(X[1:172, ]))$values

schools <- transform(read.csv("california_schools.csv"), ratio = students / teachers, computers = computer / students)
S <- as.matrix(schools[c("students", "ratio", "computers", "expenditure", "income", "calworks", "lunch", "english")])
spread <- sqrt(colMeans(scale(S, scale = FALSE)^2))

helmet <- read.csv("helmet.csv")
left_out <- function(fit) sqrt(mean((residuals(fit) / (1 - hatvalues(fit)))^2))

list(
  test_errors = unname(errors[173:215, ]),
  unseen = unname(sqrt(colMeans(errors[unseen, ]^2))),
  effective = sum(d / (d + 1e-6)),
  lasso_at_5 = coef(glmnet::glmnet(S, schools$read, lambda = 5, thresh = 1e-16))[-1] * unname(spread),
  ridge_at_1 = unname(MASS::lm.ridge(schools$read ~ S, lambda = 420)$coef),
  polynomial_errors = sapply(1:12, function(k) left_out(lm(acceleration ~ poly(time, k), helmet)))
)
