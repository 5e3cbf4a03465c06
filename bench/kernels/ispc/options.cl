#define STEPS 64

// Abramowitz and Stegun, 26.2.17.
float normal_cdf(float d) {
  float k = 1 / (1 + 0.2316419f * fabs(d));
  float sum = k * (0.31938153f + k * (-0.356563782f + k * (1.781477937f +
              k * (-1.821255978f + k * 1.330274429f))));
  float tail = 0.39894228f * exp(-0.5f * d * d) * sum;
  return d > 0 ? 1 - tail : tail;
}

kernel void black_scholes(global const float *restrict prices,
                          global const float *restrict strikes,
                          global const float *restrict terms,
                          global float *restrict calls, float rate,
                          float volatility, int count) {
  int i = get_global_id(0);
  float price = prices[i], strike = strikes[i], term = terms[i];
  float spread = volatility * sqrt(term);
  float d = (log(price / strike) + (rate + 0.5f * volatility * volatility) * term) / spread;
  calls[i] = price * normal_cdf(d) - strike * exp(-rate * term) * normal_cdf(d - spread);
}

kernel void binomial(global const float *restrict prices,
                     global const float *restrict strikes,
                     global const float *restrict terms,
                     global float *restrict puts, float rate, float volatility,
                     int count) {
  int i = get_global_id(0);
  float price = prices[i], strike = strikes[i], dt = terms[i] / STEPS;
  float jump = volatility * sqrt(dt), up = exp(jump), down = 1 / up;
  float growth = exp(rate * dt), chance = (growth - down) / (up - down);
  float high = chance / growth, low = (1 - chance) / growth;
  float values[STEPS + 1];
  for (int j = 0; j <= STEPS; j++)
    values[j] = max(strike - price * exp((2 * j - STEPS) * jump), 0.0f);
  for (int last = STEPS; last > 0; last--)
    for (int j = 0; j < last; j++)
      values[j] = low * values[j] + high * values[j + 1];
  puts[i] = values[0];
}
