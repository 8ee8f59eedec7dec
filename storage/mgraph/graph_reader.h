#pragma once

#include "storage/fileset/file_set.h"
#include "storage/mgraph/vocabulary.h"

namespace skein::mgraph {

/// Hands over the elements that the files stand for.
Status readElements(const Segments& segments, const Vocabulary& vocabulary, const ElementSink& take, Faults& faults,
                    ProgressSpan progress);

} // namespace skein::mgraph
