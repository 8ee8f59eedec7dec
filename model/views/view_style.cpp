#include "model/views/view_style.h"

namespace skein {
namespace {

constexpr std::string_view styleKey = "style";
constexpr std::array<std::string_view, 4> colouringNames = {"automatic", "label", "community", "imported"};

} // namespace

ViewStyle ViewStyle::of(const Snapshot& graph)
{
    ViewStyle style;
    if (graph.count(Kind::View) == 0)
        return style;
    const ElementRef element = graph.find(Kind::View, styleKey);
    if (!graph.isLive(element))
        return style;
    for (const auto& [key, value] : graph.content(element)) {
        const auto* colouring = std::find(colouringNames.begin(), colouringNames.end(), value.text());
        if (key.text() == "colour_by" && colouring != colouringNames.end())
            style.colouring = Colouring(colouring - colouringNames.begin());
        else if (key.text() == "size_by_degree")
            style.sizeByDegree = value.toBool();
        else if (key.text() == "colour_measure")
            style.colourMeasure = Name(value.text());
        else if (key.text() == "size_measure")
            style.sizeMeasure = Name(value.text());
        else if (key.text() == "summed")
            style.summed = Name(value.text());
        else if (key.text() == "show_icons")
            style.showIcons = value.toBool();
        else if (key.text() == "show_names")
            style.showNames = value.toBool();
    }
    return style;
}

void ViewStyle::addTo(ChangeSet& changes) const
{
    changes.add(Change{.kind = Kind::View}.named(styleKey),
                Content()
                    .set(Name("colour_by"), Value::text(colouringNames.at(size_t(colouring))))
                    .set(Name("size_by_degree"), Value::boolean(sizeByDegree))
                    .set(Name("show_names"), Value::boolean(showNames))
                    .set(Name("show_icons"), Value::boolean(showIcons))
                    .set(Name("summed"), Value::text(summed.text()))
                    .set(Name("colour_measure"), Value::text(colourMeasure.text()))
                    .set(Name("size_measure"), Value::text(sizeMeasure.text())));
}

} // namespace skein
