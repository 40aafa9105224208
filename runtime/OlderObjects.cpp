// An object file of release 1 finds its bank through symbols that this runtime
// does not serve. Only such an object brings in this file, whose undefined
// symbol then stops the link with a name that says what to do.

extern "C" {

[[gnu::visibility("hidden")]] void
__profcc_rebuild_the_object_files_of_an_older_profcc();

#define REFUSE(Name)                                                           \
  void Name() { __profcc_rebuild_the_object_files_of_an_older_profcc(); }

// An object that counts uses at least one of these.
REFUSE(__profcc_claim)
REFUSE(__profcc_slot)
REFUSE(__profcc_count)
REFUSE(__profcc_cover)
}
