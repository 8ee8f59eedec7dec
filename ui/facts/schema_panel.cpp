#include "ui/facts/schema_panel.h"

#include "storage/wording.h"
#include "ui/icons.h"

#include <QLabel>

namespace skein {

SchemaPanel::SchemaPanel(Document& document)
    : ListDetailPanel("schema", "schemaDetail", tr("Schema")), m_document(document)
{
    connect(this, &DockPanel::inViewChanged, this, &SchemaPanel::refresh);
    connect(&list(), &LazyList::rowChosen, this, [this](size_t row) {
        if (const ElementRef element = m_schema->items[row].element; m_document.graph()->isLive(element))
            m_document.reveal(element);
        presentRow();
    });
    connect(&document, &Document::storeChanged, this, [this] {
        m_job.cancel();
        showEmptyState().present("schema", tr("Reading the schema…"), {});
        refresh();
    });
    connect(&document, &Document::presentChanged, this, &SchemaPanel::refresh);
}

void SchemaPanel::refresh()
{
    if (!isInView() || !m_document.facts())
        return;
    m_job.run([store = m_document.store()](ProgressSpan progress) { return FactSchema::of(*store, progress); },
              [this](Result<FactSchema> schema) {
                  if (!schema)
                      showEmptyState().present("warning", tr("The schema could not be read"), schema.error().text());
                  else if (schema->items.empty())
                      showEmptyState().present("schema", tr("No attributes yet"),
                                               tr("Add a node or a property, and it is listed here."));
                  else
                      present(std::move(*schema));
              });
}

void SchemaPanel::present(FactSchema schema)
{
    using Sort = FactSchema::Item::Sort;
    m_schema = std::make_shared<const FactSchema>(std::move(schema));
    const auto& items = m_schema->items;
    const auto count = [&](Sort sort) {
        return size_t(std::count_if(items.begin(), items.end(), [&](const auto& item) { return item.sort == sort; }));
    };
    summary().setText(QStringList{counted(count(Sort::Attribute), tr("%1 attribute"), tr("%1 attributes")),
                                  counted(count(Sort::Shape), tr("%1 shape"), tr("%1 shapes")),
                                  counted(count(Sort::Violation), tr("%1 violation"), tr("%1 violations"))}
                          .join(u", "));
    const std::array icons = {icon("warning", theme::Tone::Warning), icon("schema", QPalette::PlaceholderText),
                              icon("flag", QPalette::PlaceholderText)};
    list().setRows(
        items.size(),
        [shown = m_schema, icons](size_t row) {
            const FactSchema::Item& item = shown->items[row];
            return LazyList::Row{icons.at(size_t(item.sort)), item.title, item.summary};
        },
        std::min(list().currentRow().value_or(0), items.size() - 1));
    showList();
    presentRow();
}

void SchemaPanel::presentRow()
{
    const FactSchema::Item& item = m_schema->items[list().currentRow().value_or(0)];
    QString html = "<b>" + item.title.toHtmlEscaped() + "</b><table cellspacing=0 cellpadding=2>";
    for (const auto& [label, text] : item.details) {
        if (!text.isEmpty())
            html += QStringLiteral("<tr><td style='color:#78808d; padding-right:14px'>%1</td><td>%2</td></tr>")
                        .arg(label, text.toHtmlEscaped());
    }
    setDetail(html + "</table>");
}

} // namespace skein
