#pragma once

#include "model/history/diff.h"
#include "ui/widgets/lazy_list.h"

namespace skein {

LazyList::Row diffRowFor(const Diff& diff, ElementRef element);

} // namespace skein
