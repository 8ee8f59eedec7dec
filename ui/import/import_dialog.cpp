#include "ui/import/import_dialog.h"

#include "model/display_text.h"
#include "model/editing/editor.h"
#include "storage/wording.h"
#include "ui/action_registry.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileInfo>
#include <QRadioButton>

namespace skein {

ImportDialog::ImportDialog(QWidget* parent, const QStringList& paths, const QString& openGraph, bool prefersOpenGraph)
    : FormDialog(parent, "importDialog",
                 tr("Import %1")
                     .arg(paths.size() == 1 ? inQuotes(fileNameOf(paths.first())) : tr("%1 files").arg(paths.size())),
                 tr("Import")),
      m_path(paths.first()), m_rows(listWidget("importPreview", tr("First rows"), {tr("Reading…")})),
      m_from(new QComboBox), m_to(new QComboBox), m_hasHeader(new QCheckBox(tr("The first row names the columns"))),
      m_intoNew(new QRadioButton(tr("Make a new graph"))),
      m_form(new NewStoreForm(QFileInfo(m_path).completeBaseName())), m_problem(wrappedLabel({}, "problem"))
{
    setMinimumWidth(640);
    m_rows->setSelectionMode(QAbstractItemView::NoSelection);
    m_rows->setFocusPolicy(Qt::NoFocus);
    m_rows->setFrameShape(QFrame::StyledPanel);
    m_rows->setMinimumHeight(150);
    m_from->setObjectName("fromColumn");
    m_to->setObjectName("toColumn");
    m_problem->setObjectName("importProblem");
    auto* ends = new QHBoxLayout;
    for (const auto& [text, box] : {std::pair(tr("Each row is an edge &from"), m_from), {tr("&to"), m_to}}) {
        auto* label = new QLabel(text);
        label->setBuddy(box);
        ends->addWidget(label);
        ends->addWidget(box, 1);
        connect(box, &QComboBox::currentIndexChanged, this, &ImportDialog::validate);
    }
    auto* intoOpen = new QRadioButton(tr("Add to %1").arg(withoutMnemonics(inQuotes(openGraph))));
    intoOpen->setObjectName("intoOpenGraph");

    body().addWidget(m_rows, 1);
    body().addWidget(m_hasHeader);
    body().addLayout(ends);
    body().addWidget(plainLabel(tr("The other columns become the edges’ properties."), "faint"));
    body().addWidget(m_problem);
    body().addSpacing(6);
    body().addWidget(intoOpen);
    body().addWidget(m_intoNew);
    body().addWidget(m_form);
    m_author->setObjectName("importAuthor");
    m_author->setPlaceholderText(tr("Your name, for the history (optional)"));
    m_author->setAccessibleName(tr("Your name"));
    body().addWidget(m_author);
    m_author->setVisible(!Editor::authorName());
    (prefersOpenGraph ? intoOpen : m_intoNew)->setChecked(true);
    if (openGraph.isEmpty()) {
        intoOpen->hide();
        m_intoNew->hide();
    }

    connect(m_intoNew, &QRadioButton::toggled, this, &ImportDialog::validate);
    connect(m_form, &NewStoreForm::validityChanged, this, &ImportDialog::validate);
    connect(m_hasHeader, &QCheckBox::clicked, this, [this](bool checked) {
        m_headerChoice = checked;
        loadPreview();
    });
    m_form->setFocus();
    loadPreview();
    validate();
}

EdgeListOptions ImportDialog::options() const
{
    return {m_from->currentData().toString(), m_to->currentData().toString(), m_headerChoice};
}

QString ImportDialog::authorName() const
{
    return m_author->text().trimmed();
}

const NewStoreForm* ImportDialog::newStore() const
{
    return m_intoNew->isChecked() ? m_form : nullptr;
}

void ImportDialog::loadPreview()
{
    m_job.run([path = m_path, header = m_headerChoice](ProgressSpan) { return TablePreview::of(path, header); },
              [this](const Result<TablePreview>& preview) {
                  if (preview) {
                      present(*preview);
                      return;
                  }
                  m_rows->setHeaderLabels({tr("This file cannot be imported")});
                  m_problem->setText(preview.error().text());
                  m_problem->show();
              });
}

void ImportDialog::present(const TablePreview& preview)
{
    constexpr size_t mostRows = 20;
    constexpr qsizetype mostColumns = 50;
    const auto& [table, header] = preview;
    const QStringList shown = header.names.mid(0, mostColumns);
    m_rows->clear();
    m_rows->setColumnCount(int(shown.size()));
    m_rows->setHeaderLabels(shown);
    for (size_t row = header.firstDataRow; row < std::min(table.rowCount(), header.firstDataRow + mostRows); ++row) {
        auto* item = new QTreeWidgetItem(m_rows);
        for (int column = 0; column < shown.size(); ++column)
            item->setText(column, onOneLine(toQString(table.cell(row, size_t(column)))));
    }
    for (int column = 0; column < shown.size(); ++column)
        m_rows->setColumnWidth(column, 140);
    m_hasHeader->setChecked(header.row.has_value());
    const auto [from, to] = header.proposedEnds();
    for (const auto& [box, column] : {std::pair(m_from, from), {m_to, to}}) {
        box->clear();
        for (const QString& name : header.names)
            box->addItem(onOneLine(name, 40), name);
        box->setCurrentIndex(int(column));
    }
    validate();
}

void ImportDialog::validate()
{
    const bool hasEnds = m_from->currentIndex() != m_to->currentIndex();
    if (m_from->count() > 0)
        m_problem->setText(hasEnds ? QString() : tr("Choose two different columns."));
    m_problem->setVisible(!m_problem->text().isEmpty());
    m_form->setEnabled(m_intoNew->isChecked());
    setAcceptable(hasEnds && (!m_intoNew->isChecked() || m_form->isValid()));
}

} // namespace skein
