key("tariff-from-two-bills", {
  b <- solve(cbind(1, c(x1, x2)), c(y1, y2))
  list(b[2], b[1], sum(b * c(1, prompted[[3]])))
})

key("shape-of-a-cloud", {
  dots <- marks$Points
  r <- cor(dots$x, dots$y)
  # The widest gap across the plot, and how many points lie beyond it.
  gaps <- diff(sort(dots$x)) / diff(range(dots$x))
  beyond <- length(dots$x) - which.max(gaps)
  bend <- coef(summary(lm(dots$y ~ poly(dots$x, 2))))[3, "t value"]
  list(
    if (max(gaps) > 0.25) (if (beyond == 1) "point far" else "Two clusters")
    else if (abs(bend) > 8) "curved" else "straight",
    if (r > 0.6) "Above" else if (r < -0.6) "Below" else if (abs(r) < 0.1) "Close"
  )
})

key("two-coefficients-in-words", {
  line <- function(x) printed("(Intercept)") + printed(x_name) * x
  list(
    line(prompted[[1]]),
    abs(line(low + prompted[[2]]) - line(low)),
    if (low == 0) "data reach" else if (low > high - low) "far from"
  )
})

key("finish-the-correlation", {
  x <- columns[[1]]
  y <- columns[[2]]
  after <- if (grepl("200", prompts[3])) cor(x, 200 - y)
    else if (grepl("places", prompts[3])) cor(y, x) else cor(x, 60 * y)
  list(
    scale(x, x_bar, s_x)[5] * scale(y, y_bar, s_y)[5],
    cor(x, y),
    paste(if (after * cor(x, y) > 0) "keep" else "change", "its sign and keep")
  )
})

key("steeper-or-tighter", {
  largest <- function(column) columns[[1]][which.max(abs(column))]
  list(
    paste0(largest(columns[[2]]), ", and the relationship is stronger in ", largest(columns[[3]])),
    paste0(
      "On average, ", cases, " ",
      c(flats = "farther from the centre", pupils = "who do more homework", adults = "who walk more")[cases],
      " have ", (if (cases == "adults") c("shorter", "longer") else c("lower", "higher"))[1 + all(columns[[2]] > 0)]
    )
  )
})

key("first-line-from-a-file", {
  d <- read.csv("tape_measure.csv")
  d <- d[d[[group]] == kind, ]
  b <- coef(lm(reformulate(x_name, y_name), d))
  list(cor(d[[x_name]], d[[y_name]]), b[2], sum(b * c(1, prompted[[3]])))
})
