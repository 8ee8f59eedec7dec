#include "ui/views/rules_dialog.h"

#include "model/views/named_views.h"
#include "storage/wording.h"
#include "ui/drawing/node_icons.h"
#include "ui/views/rule_form.h"

namespace skein {

RulesDialog::RulesDialog(QWidget& window, Document& document) : QDialog(&window), m_document(document)
{
    setObjectName("rulesDialog");
    setWindowTitle(tr("Style rules of this view"));
    resize(480, 340);
    const auto current = [this]() -> const StyleRule& { return m_listing.rules.at(size_t(m_list->currentRow())); };
    m_buttons = {
        pushButton("addRule", tr("&Add a Rule…"), [this] { edit({NamedView::newId()}); }),
        pushButton("changeRule", tr("&Change…"), [this, current] { edit(current()); }),
        pushButton("removeRule", tr("&Remove"), [this, current] { save(tr("Remove a style rule"), current(), true); })};
    auto* row = new QHBoxLayout;
    for (QPushButton* button : m_buttons) {
        button->setEnabled(false);
        row->addWidget(button);
    }
    row->addStretch();
    row->addWidget(pushButton("closeRules", tr("Close"), [this] { accept(); }));
    auto* column = new QVBoxLayout(this);
    column->addWidget(m_list, 1);
    column->addWidget(m_emptyState, 1, Qt::AlignCenter);
    column->addLayout(row);
    m_emptyState->hide();
    connect(m_list, &QListWidget::itemDoubleClicked, m_buttons[1], &QPushButton::click);
    connect(&document.views(), &ViewKeeper::shownChanged, this, &RulesDialog::refresh);
    connect(&document, &Document::storeChanged, this, &QDialog::reject);
    refresh();
}

void RulesDialog::refresh()
{
    const auto list = [graph = m_document.views().members()](ProgressSpan) {
        Listing listing{StyleRule::allOf(*graph)};
        for (const Kind kind : {Kind::Node, Kind::Edge})
            listing.sorts[kind] = labelsOrTypesIn(*graph, kind);
        return listing;
    };
    m_job.run(list, [this](Listing listing) {
        const int row = listing.rules.size() > m_listing.rules.size() ? INT_MAX : std::max(m_list->currentRow(), 0);
        m_listing = std::move(listing);
        m_list->clear();
        for (const StyleRule& rule : m_listing.rules) {
            QStringList effects{rule.filter.kind == Kind::Node ? tr("Nodes") : tr("Edges")};
            if (const uint8_t icon = iconNamed(rule.icon))
                effects << tr("%1 icon").arg(QObject::tr(nodeIcons()[icon].title));
            if (rule.scale != 1)
                effects << (rule.scale > 1 ? tr("larger") : tr("smaller"));
            m_list->add(colourSwatch(rule.colour), rule.describe(), effects.join(" · "));
        }
        m_list->setCurrentRow(std::min(row, m_list->count() - 1));
        m_list->setVisible(m_list->count() > 0);
        for (QPushButton* button : m_buttons)
            button->setEnabled(
                m_document.isEditable() &&
                (button == m_buttons[0] ? m_listing.rules.size() < StyleRule::most : m_list->count() > 0));
        if (m_list->count() > 0)
            m_emptyState->hide();
        else
            m_emptyState->present("brush", tr("No style rules yet"),
                                  tr("Give a colour, an icon or a size to all that have some label or value. A later "
                                     "rule goes over an earlier one."));
    });
}

void RulesDialog::edit(const StyleRule& rule)
{
    auto* form = new RuleForm(this, *m_document.graph(), m_listing.sorts, rule);
    connect(form, &QDialog::accepted, this, [this, form] { save(tr("Set a style rule"), form->rule(), false); });
    openDialog(form);
}

void RulesDialog::save(const QString& step, const StyleRule& rule, bool removes)
{
    m_document.views().edit(step, [rule, removes](const Snapshot&) -> Result<ChangeSet> {
        ChangeSet changes;
        removes ? rule.removeFrom(changes) : rule.addTo(changes);
        return changes;
    });
}

} // namespace skein
