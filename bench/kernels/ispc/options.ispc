#define STEPS 64
#define TASKS 64

// Abramowitz and Stegun, 26.2.17.
static inline float normal_cdf(float d) {
  float k = 1 / (1 + 0.2316419f * abs(d));
  float sum = k * (0.31938153f + k * (-0.356563782f + k * (1.781477937f +
              k * (-1.821255978f + k * 1.330274429f))));
  float tail = 0.39894228f * exp(-0.5f * d * d) * sum;
  return d > 0 ? 1 - tail : tail;
}

task void some_calls(const uniform float prices[], const uniform float strikes[],
                     const uniform float terms[], uniform float calls[],
                     uniform float rate, uniform float volatility,
                     uniform int share) {
  uniform int first = taskIndex * share;
  foreach (i = first ... first + share) {
    float price = prices[i], strike = strikes[i], term = terms[i];
    float spread = volatility * sqrt(term);
    float d = (log(price / strike) + (rate + 0.5f * volatility * volatility) * term) / spread;
    calls[i] = price * normal_cdf(d) - strike * exp(-rate * term) * normal_cdf(d - spread);
  }
}

export void black_scholes(const uniform float prices[], const uniform float strikes[],
                          const uniform float terms[], uniform float calls[],
                          uniform float rate, uniform float volatility,
                          uniform int count) {
  launch[TASKS] some_calls(prices, strikes, terms, calls, rate, volatility, count / TASKS);
}

task void some_puts(const uniform float prices[], const uniform float strikes[],
                    const uniform float terms[], uniform float puts[],
                    uniform float rate, uniform float volatility,
                    uniform int share) {
  uniform int first = taskIndex * share;
  foreach (i = first ... first + share) {
    float price = prices[i], strike = strikes[i], dt = terms[i] / STEPS;
    float jump = volatility * sqrt(dt), growth = exp(rate * dt);
    float up = exp(jump);
    float down = 1 / up;
    float chance = (growth - down) / (up - down);
    float high = chance / growth, low = (1 - chance) / growth;
    float values[STEPS + 1];
    for (uniform int j = 0; j <= STEPS; j++)
      values[j] = max(strike - price * exp((2 * j - STEPS) * jump), 0.0f);
    for (uniform int last = STEPS; last > 0; last--)
      for (uniform int j = 0; j < last; j++)
        values[j] = low * values[j] + high * values[j + 1];
    puts[i] = values[0];
  }
}

export void binomial(const uniform float prices[], const uniform float strikes[],
                     const uniform float terms[], uniform float puts[],
                     uniform float rate, uniform float volatility,
                     uniform int count) {
  launch[TASKS] some_puts(prices, strikes, terms, puts, rate, volatility, count / TASKS);
}
