#include "storage/graph/erasures.h"

namespace skein {

void Erasures::add(const Uuid& id, const Stamp& cutOff)
{
    Stamp& known = cutOffs.try_emplace(id, cutOff).first->second;
    known = std::max(known, cutOff);
}

bool Erasures::apply(Record& record) const
{
    const auto covers = [&](const Uuid& id) {
        const auto found = cutOffs.find(id);
        return found != cutOffs.end() && record.stamp() <= found->second;
    };
    const Change change = record.change;
    if (!(covers(change.id) || covers(change.from) || covers(change.to)))
        return false;

    static const std::string zeroVector = Content().set(keys::value(), Value::vector(std::array{0.0F})).packed();
    Change& empty = record.change;
    empty.key = change.kind >= Kind::Property ? change.key : std::string_view();
    empty.content = change.kind == Kind::Vector && !change.deleted ? ContentView(zeroVector) : ContentView();
    if (change.kind == Kind::Edge && !change.deleted) {
        empty.type = Name("ERASED");
        empty.from = empty.to = covers(change.to) ? change.to : change.from;
    }
    return change.key != empty.key || !empty.isSameAs(change);
}

} // namespace skein
