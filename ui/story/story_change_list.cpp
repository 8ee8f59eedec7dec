#include "ui/story/story_change_list.h"

#include "ui/diff/diff_row.h"
#include "ui/icons.h"

namespace skein {

void listStoryChanges(LazyList& list, const StoryDiffPtr& changes, size_t current)
{
    const auto rowAt = [changes](size_t at) -> LazyList::Row {
        static constexpr std::array icons = {"warning", "error", "changed", "add",       "close",
                                             "check",   "info",  "changed", "arrow-both"};
        const StoryDiff::Item& item = changes->items[at];
        if (!item.element)
            return {{}, changes->titleOf(item), {}, true};
        if (item.topic == StoryDiff::Topic::Other)
            return diffRowFor(*changes->diff, item.element);
        return {icon(icons.at(size_t(item.topic))), changes->titleOf(item), item.detail};
    };
    const size_t count = changes->items.size();
    current = std::min(current, count - 1);
    list.setRows(count, rowAt, count == 0 ? std::nullopt : std::optional(current + !changes->items[current].element));
}

} // namespace skein
