float normal_cdf(float d) { return 0.5f * (1 + erf(d * M_SQRT1_2_F)); }

kernel void black_scholes(global const float *price, global const float *strike,
                          global const float *years, global float *call,
                          float rate, float volatility) {
  size_t i = get_global_id(0);
  float s = price[i], k = strike[i], t = years[i];
  float spread = volatility * sqrt(t);
  float d = (log(s / k) + (rate + 0.5f * volatility * volatility) * t) / spread;
  call[i] = s * normal_cdf(d) - k * exp(-rate * t) * normal_cdf(d - spread);
}
