// The length of the pattern's prefix that stands at each place of the text.
kernel void find_text(global const uchar *text, constant uchar *pattern,
                      global uchar *out, int length) {
  size_t i = get_global_id(0);
  int matched = 0;
  while (matched < length && text[i + matched] == pattern[matched])
    matched++;
  out[i] = matched;
}
