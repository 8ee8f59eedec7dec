#pragma once

#include "model/import/importing.h"
#include "tests/support/sandbox.h"

namespace skein::test {

/// Reads files of the sandbox with the proposed mappings.
std::vector<ImportedGraph> readProposed(const Sandbox& box, const QStringList& files);
/// Commits and publishes such an import, and makes it a step that can be undone.
ImportReport importFiles(const Sandbox& box, Store& store, const QStringList& files, const ImportChoices& choices = {});
/// The live edges as "a>b:5", with the values of `key` where they have it, sorted.
QString edgeList(const Snapshot& graph, const char* key = "");

} // namespace skein::test
