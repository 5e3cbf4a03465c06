#define MAX_LENGTH 32

// The Levenshtein distance of each word, ended by a zero, from one query.
kernel void edit_distance(global const char *words, constant char *query,
                          global ushort *out, int length) {
  size_t id = get_global_id(0);
  ushort row[MAX_LENGTH + 1];
  for (int j = 0; j <= length; j++)
    row[j] = j;
  for (global const char *c = words + id * MAX_LENGTH; *c; c++) {
    int diagonal = row[0]++;
    for (int j = 1; j <= length; j++) {
      int above = row[j];
      row[j] = min(min(above, (int)row[j - 1]) + 1,
                   diagonal + (*c != query[j - 1]));
      diagonal = above;
    }
  }
  out[id] = row[length];
}
