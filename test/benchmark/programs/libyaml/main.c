// Parses a YAML document into events and writes them out again.
#include "yaml.h"

static unsigned char input[1 << 20], output[1 << 21];

int main(int argc, char **argv) {
  if (argc != 2)
    return 2;
  size_t size = 0, written = 0, events = 0;
  for (int i = 0; i < 4000; i++)
    size += sprintf((char *)input + size,
                    "- name: part %d\n  tags: [red, 'size %d', {deep: true}]\n "
                    " note: \"line\\n%d\" # why\n",
                    i, i % 17, i * i);
  for (int round = 0; round < 2 * atoi(argv[1]); round++) {
    yaml_parser_t parser;
    yaml_emitter_t emitter;
    yaml_parser_initialize(&parser);
    yaml_emitter_initialize(&emitter);
    yaml_parser_set_input_string(&parser, input, size);
    yaml_emitter_set_output_string(&emitter, output, sizeof output, &written);
    for (int last = 0; !last; events++) {
      yaml_event_t event;
      if (!yaml_parser_parse(&parser, &event))
        return 1;
      last = event.type == YAML_STREAM_END_EVENT;
      if (!yaml_emitter_emit(&emitter, &event))
        return 1;
    }
    yaml_parser_delete(&parser);
    yaml_emitter_delete(&emitter);
  }
  printf("%zu %zu\n", events, written);
}
