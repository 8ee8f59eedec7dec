#include "ui/export/private_field_widgets.h"

#include "model/display/display_text.h"
#include "storage/wording.h"
#include "ui/icons.h"
#include "ui/widgets/form_dialog.h"

#include <QHeaderView>

namespace skein {

namespace {

void addFieldRow(QTreeWidget& list, Name field, bool isTicked, const QString& detail = {})
{
    auto* item = new QTreeWidgetItem(&list, {displayKey(field), detail});
    item->setData(0, Qt::UserRole, field.number());
    item->setCheckState(0, isTicked ? Qt::Checked : Qt::Unchecked);
    item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
}

std::vector<Name> tickedFieldsIn(const QTreeWidget& list)
{
    std::vector<Name> fields;
    for (int row = 0; row < list.topLevelItemCount(); ++row) {
        if (const QTreeWidgetItem* item = list.topLevelItem(row); item->checkState(0) == Qt::Checked)
            fields.push_back(Name::fromNumber(item->data(0, Qt::UserRole).toUInt()));
    }
    return fields;
}

} // namespace

void choosePrivateFields(QWidget& parent, Document& document)
{
    auto* dialog = new FormDialog(&parent, "privateFieldsDialog", QObject::tr("Private fields"), QObject::tr("Save"));
    QTreeWidget* list = listWidget("allFields", QObject::tr("Fields"), {QObject::tr("Field"), QObject::tr("Values")});
    list->setFrameShape(QFrame::StyledPanel);
    list->setMinimumHeight(240);
    list->header()->setStretchLastSection(false);
    list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    list->headerItem()->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    dialog->body().addWidget(
        wrappedLabel(QObject::tr("Ticked fields stay out of exports, pictures, reports and clean copies, for everybody "
                                 "who works on this graph. Those who can open the graph itself still see them."),
                     "faint"));
    dialog->body().addWidget(list, 1);
    dialog->setAcceptable(false);
    const std::vector<Name> before = privateFieldsOf(*document.present());
    const auto job = std::make_shared<Job>();
    job->run(
        [graph = document.present()](ProgressSpan) { return fieldsIn(*graph); },
        [dialog, list, before](std::vector<FieldUse> fields) {
            for (const Name field : before) {
                if (std::none_of(fields.begin(), fields.end(), [&](const FieldUse& use) { return use.field == field; }))
                    fields.push_back({field});
            }
            for (const auto& [field, count] : fields)
                addFieldRow(*list, field, std::ranges::contains(before, field), groupedNumber(count));
            dialog->setAcceptable(true);
        });
    QObject::connect(dialog, &QDialog::accepted, dialog, [job, list, before, &document] {
        document.edit(QObject::tr("Change the private fields"),
                      [before, after = tickedFieldsIn(*list)](const Snapshot&) -> Result<ChangeSet> {
                          ChangeSet changes;
                          for (const auto& fields : {before, after}) {
                              for (const Name field : fields) {
                                  if (std::ranges::contains(before, field) != std::ranges::contains(after, field))
                                      markPrivate(changes, field, std::ranges::contains(after, field));
                              }
                          }
                          return changes;
                      });
    });
    openDialog(dialog);
}

void setFieldPrivate(Document& document, Name field, bool isPrivate)
{
    const QString step = isPrivate ? QObject::tr("Make %1 private") : QObject::tr("Make %1 ordinary");
    document.edit(step.arg(inQuotes(displayKey(field))), [field, isPrivate](const Snapshot&) -> Result<ChangeSet> {
        ChangeSet changes;
        markPrivate(changes, field, isPrivate);
        return changes;
    });
}

PrivateFieldTicks::PrivateFieldTicks(Document& document)
    : m_document(document), m_note(wrappedLabel({}, "faint")),
      m_list(listWidget("privateTicks", tr("Private fields to include"), {{}}))
{
    m_list->setFrameShape(QFrame::StyledPanel);
    m_list->setSelectionMode(QAbstractItemView::NoSelection);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    QToolButton* choose =
        iconButton("choosePrivate", "lock", tr("Choose…"), [this] { choosePrivateFields(*window(), m_document); });
    choose->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    choose->setToolTip(tr("Choose which fields are private"));
    choose->setEnabled(document.isEditable());
    auto* heading = new QHBoxLayout;
    heading->addWidget(plainLabel(tr("Private fields"), "strong"), 1);
    heading->addWidget(choose);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(heading);
    layout->addWidget(m_note);
    layout->addWidget(m_list);
    connect(m_list, &QTreeWidget::itemChanged, this, &PrivateFieldTicks::changed);
    connect(&document, &Document::presentChanged, this, &PrivateFieldTicks::refresh);
    refresh();
}

void PrivateFieldTicks::refresh()
{
    const std::vector<Name> fields = privateFieldsOf(*m_document.present());
    if (std::exchange(m_fields, fields) == fields)
        return;
    const std::vector<Name> before = tickedFieldsIn(*m_list);
    {
        const QSignalBlocker blocker(m_list);
        m_list->clear();
        for (const Name field : fields)
            addFieldRow(*m_list, field, std::ranges::contains(before, field));
    }
    m_note->setText(fields.empty() ? tr("No field is marked private.") : tr("Left out unless you tick them."));
    m_list->setHidden(fields.empty());
    m_list->setFixedHeight(int(std::min(double(fields.size()), 3.5) * (fontMetrics().height() + 8)) + 4);
    emit changed();
}

Redaction PrivateFieldTicks::redaction(bool keepsSources) const
{
    return Redaction(*m_document.present(), tickedFieldsIn(*m_list), keepsSources);
}

void askAboutPrivateFields(QWidget& parent, Document& document, const QString& title,
                           const std::function<void(const Redaction&)>& proceed)
{
    if (privateFieldsOf(*document.present()).empty()) {
        proceed(Redaction(*document.present()));
        return;
    }
    auto* dialog = new FormDialog(parent.window(), "privateQuestion", title, QObject::tr("Continue…"));
    auto* ticks = new PrivateFieldTicks(document);
    dialog->body().addWidget(ticks);
    QObject::connect(dialog, &QDialog::accepted, &parent, [ticks, proceed] { proceed(ticks->redaction()); });
    openDialog(dialog);
}

} // namespace skein
