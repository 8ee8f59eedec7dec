#pragma once

#include "storage/fileset/file_set.h"
#include "storage/mgraph/vocabulary.h"

namespace skein::mgraph {

/// The files as they are, with the nodes that the writing touches spelt afresh. No node's number changes.
SegmentDraft draftSegments(const Segments& segments, const FileWriting& writing, ProgressSpan progress);

} // namespace skein::mgraph
