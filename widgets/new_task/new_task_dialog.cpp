#include "new_task/new_task_dialog.h"

#include "common/background.h"
#include "common/file_dialogs.h"
#include "common/text_view.h"
#include "common/wording.h"
#include "intake/task_writer.h"
#include "new_task/proposal_models.h"
#include "support/error.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableView>

namespace warpsmith::ui {
namespace {

using intake::Proposal;

QTableView* table(const char* name, QAbstractItemModel* model) {
    auto* view = new QTableView;
    view->setObjectName(QLatin1String(name));
    view->setModel(model);
    view->setItemDelegate(new ChoiceDelegate(view));
    view->setSelectionMode(QAbstractItemView::SingleSelection);
    view->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed |
                          QAbstractItemView::AnyKeyPressed);
    view->setTabKeyNavigation(false);
    view->setWordWrap(false);
    view->verticalHeader()->hide();
    view->verticalHeader()->setDefaultSectionSize(view->fontMetrics().height() + 8);
    view->horizontalHeader()->setHighlightSections(false);
    view->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    view->horizontalHeader()->setMinimumSectionSize(
        view->fontMetrics().horizontalAdvance("scratch  ??"));
    view->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    return view;
}

QLabel* heading(const QString& text, QWidget* buddy) {
    QLabel* label = headingLabel(text);
    label->setBuddy(buddy);
    return label;
}

} // namespace

NewTaskDialog::NewTaskDialog(const QString& file, WorkerOptions worker, double timeoutSeconds,
                             Background& background, QWidget* parent)
    : QDialog(parent), worker_(std::move(worker)), timeoutSeconds_(timeoutSeconds),
      background_(background), file_(QFileInfo(file).absoluteFilePath()),
      arguments_(new ArgumentsModel(proposal_, this)),
      sizes_(new SizesModel(proposal_, *arguments_, this)), fileLabel_(noteLabel(Tone::Plain)),
      entry_(new QComboBox), call_(new QPlainTextEdit), description_(new QLineEdit),
      folder_(new QLineEdit), outcome_(new TextView("trial")) {
    setWindowTitle(tr("New task"));
    fileLabel_->setText(tr("From %1, which is only read.").arg(file_));
    entry_->setObjectName("entry");
    entry_->setEnabled(false);
    entry_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    entry_->setToolTip(tr("The function, kernel or class that the task computes."));
    connect(entry_, &QComboBox::textActivated, this, &NewTaskDialog::read);
    auto* entryLabel = new QLabel(tr("&Entry"));
    entryLabel->setBuddy(entry_);
    auto* top = new QHBoxLayout;
    top->addWidget(fileLabel_, 1);
    top->addWidget(entryLabel);
    top->addWidget(entry_);

    outcome_->setAccessibleName(tr("Notes, and the result of the trial"));
    outcome_->setMinimumHeight(4 * fontMetrics().height());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    create_ = buttons->button(QDialogButtonBox::Ok);
    create_->setText(tr("&Create and open"));
    try_ = buttons->addButton(tr("&Try it"), QDialogButtonBox::ResetRole);
    try_->setObjectName("tryTask");
    try_->setToolTip(
        tr("Compile, check and time your code as this task, without writing anything."));
    connect(try_, &QPushButton::clicked, this, &NewTaskDialog::tryOut);
    connect(buttons, &QDialogButtonBox::accepted, this, &NewTaskDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &NewTaskDialog::reject);

    auto* layout = new QVBoxLayout(this);
    layout->addLayout(top);
    layout->addWidget(tables_ = makeTables(), 3);
    layout->addWidget(makeFooter());
    layout->addWidget(outcome_, 1);
    layout->addWidget(buttons);
    connect(arguments_, &ProposalModel::corrected, this, &NewTaskDialog::changed);
    connect(sizes_, &ProposalModel::corrected, this, &NewTaskDialog::changed);
    resize(1060, 620);
    read({});
}

NewTaskDialog::~NewTaskDialog() {
    work_.request_stop();
    delete tables_; // Its views ask the models for the proposal, which goes before they would.
}

QWidget* NewTaskDialog::makeTables() {
    argumentsView_ = table("arguments", arguments_);
    argumentsView_->setAccessibleName(tr("Arguments"));
    argumentsView_->horizontalHeader()->setSectionResizeMode(3, QHeaderView::Stretch);
    QTableView* sizes = table("taskSizes", sizes_);
    sizes->setAccessibleName(tr("Sizes"));
    sizes->horizontalHeader()->setStretchLastSection(true);
    call_->setObjectName("call");
    call_->setFont(codeFont());
    call_->setTabChangesFocus(true);
    connect(call_, &QPlainTextEdit::textChanged, this, [this] {
        if (const std::string text = call_->toPlainText().toStdString();
            text != proposal_.call.text) {
            proposal_.call = {text, intake::Basis::Corrected};
            changed();
        }
    });
    callLabel_ = heading({}, call_);
    QLabel* legend = noteLabel();
    legend->setText(tr("? marks a guess, and ?? one that wants checking. Hover for its reason. To "
                       "correct a cell, double-click it, press F2 or type."));

    auto* tables = new QWidget;
    auto* grid = new QGridLayout(tables);
    grid->setContentsMargins({});
    grid->addWidget(heading(tr("&Arguments"), argumentsView_), 0, 0);
    grid->addWidget(argumentsView_, 1, 0, 3, 1);
    grid->addWidget(heading(tr("&Sizes"), sizes), 0, 1);
    grid->addWidget(sizes, 1, 1);
    grid->addWidget(callLabel_, 2, 1);
    grid->addWidget(call_, 3, 1);
    grid->addWidget(legend, 4, 0, 1, 2);
    grid->setColumnStretch(0, 6);
    grid->setColumnStretch(1, 5);
    return tables;
}

QWidget* NewTaskDialog::makeFooter() {
    description_->setObjectName("description");
    description_->setPlaceholderText(tr("What it computes, in words, for the agents"));
    folder_->setObjectName("taskFolder");
    auto* browse = new QPushButton(tr("Put it else&where…"));
    browse->setAutoDefault(false);
    connect(browse, &QPushButton::clicked, this, [this] {
        chooseFolder(
            this, tr("Choose where the task's folder goes"), [this](const QString& parent) {
                folder_->setText(qs(
                    intake::freshTaskFolder(parent.toStdString(), file_.toStdString()).string()));
            });
    });
    auto* place = new QHBoxLayout;
    place->addWidget(folder_, 1);
    place->addWidget(browse);
    auto* folderLabel = new QLabel(tr("New &folder"));
    folderLabel->setBuddy(folder_);
    auto* footer = new QWidget;
    auto* form = new QFormLayout(footer);
    form->setContentsMargins({});
    form->addRow(tr("&Description"), description_);
    form->addRow(folderLabel, place);
    return footer;
}

void NewTaskDialog::abandon() {
    work_.request_stop();
    work_ = {};
}

void NewTaskDialog::read(const QString& entry) {
    abandon();
    for (QWidget* widget : std::initializer_list<QWidget*>{tables_, try_, create_}) {
        widget->setEnabled(false);
    }
    proposal_.notes.clear();
    say(tr("Reading the file…"), Tone::Quiet);
    const std::stop_token stop = work_.get_token();
    background_.run(
        this,
        [this, stop, file = std::filesystem::path(file_.toStdString()),
         name = entry.toStdString()]() -> Background::Delivery {
            return [this, stop, proposal = intake::propose(file, name),
                    folder = intake::freshTaskFolder(file.parent_path(), file)] {
                if (!stop.stop_requested()) {
                    if (folder_->text().isEmpty()) {
                        folder_->setText(qs(folder.string()));
                    }
                    present(proposal);
                }
            };
        },
        [this, stop](const QString& message) {
            if (!stop.stop_requested()) {
                say(message, Tone::Bad);
            }
        });
}

void NewTaskDialog::present(Proposal proposal) {
    arguments_->reset([&] { sizes_->reset([&] { proposal_ = std::move(proposal); }); });
    entry_->clear();
    for (const std::string& name : proposal_.entries) {
        entry_->addItem(qs(name));
    }
    entry_->setCurrentText(qs(proposal_.entry));
    entry_->setEnabled(entry_->count() > 1);
    call_->setPlainText(qs(proposal_.call.text));
    call_->setVisible(!proposal_.call.text.empty());
    callLabel_->setVisible(!proposal_.call.text.empty());
    tables_->setEnabled(true);
    argumentsView_->setCurrentIndex(arguments_->index(0, 3));
    argumentsView_->setFocus();
    changed();
}

void NewTaskDialog::changed() {
    abandon();
    const bool cuda = proposal_.kind == Proposal::Kind::Cuda;
    callLabel_->setText(!cuda                      ? tr("The Mode&l that is added")
                        : proposal_.call.isGuess() ? tr("The body of so&lve (a guess)")
                                                   : tr("The body of so&lve"));
    QString problem;
    try {
        intake::taskOf(proposal_);
    } catch (const Error& error) {
        problem = qs(error.what());
    }
    try_->setEnabled(problem.isEmpty());
    create_->setEnabled(problem.isEmpty());
    if (!problem.isEmpty()) {
        say(problem, Tone::Bad);
    } else {
        say(proposal_.kind == Proposal::Kind::Ready
                ? tr("The file is a task as it is, so only its sizes can change.")
                : tr("Not tried yet. Trying it shows whether your code runs with these arguments."),
            Tone::Quiet);
    }
}

void NewTaskDialog::tryOut() {
    abandon();
    try_->setEnabled(false);
    say(tr("Compiling, checking and timing…"), Tone::Quiet);
    const std::stop_token stop = work_.get_token();
    background_.run(
        this,
        [this, stop, proposal = proposal_, worker = worker_,
         seconds = timeoutSeconds_]() -> Background::Delivery {
            const Task task = intake::taskOf(proposal);
            const Evaluation evaluation = Evaluator(task, worker)
                                              .evaluate({.source = task.reference(),
                                                         .lastStage = Stage::Time,
                                                         .timeoutSeconds = seconds,
                                                         .mayRunUnconfined = true},
                                                        {}, stop);
            return [this, stop, evaluation] {
                if (!stop.stop_requested()) {
                    report(evaluation);
                }
            };
        },
        [this, stop](const QString& message) {
            if (!stop.stop_requested()) {
                try_->setEnabled(true);
                say(message, Tone::Bad);
            }
        });
}

void NewTaskDialog::report(const Evaluation& evaluation) {
    try_->setEnabled(true);
    const QString device = qs(evaluation.device);
    if (!evaluation.correct()) {
        say(tr("%1: %2").arg(Wording::verdict(&evaluation), qs(evaluation.detail)), Tone::Bad);
        return;
    }
    const std::optional<double> time = evaluation.timeUs();
    say(time ? tr("It runs on %1, and takes %2.")
                   .arg(device, Wording::time(*time, evaluation.estimated))
             : tr("It runs on %1.").arg(device),
        Tone::Good);
    for (const std::string& flag : evaluation.flags) {
        outcome_->item(qs(flag), {.tone = Tone::Warning});
    }
    create_->setFocus();
}

void NewTaskDialog::say(const QString& message, Tone tone) {
    outcome_->rewrite(false, [&] {
        outcome_->paragraph(message, {.tone = tone, .bold = tone == Tone::Good});
        for (const intake::Note& note : proposal_.notes) {
            outcome_->item(noteText(note));
        }
    });
}

QString NewTaskDialog::noteText(const intake::Note& note) {
    using Kind = intake::Note::Kind;
    const QString subject = qs(note.subject);
    const QString number = QString::number(note.number);
    switch (note.kind) {
    case Kind::LeftOut:
        return tr("The task's copy leaves out %1.").arg(subject);
    case Kind::Multiple:
        return tr("The code seems to need %1 to be a multiple of %2.").arg(subject, number);
    case Kind::Limited:
        return tr("The code seems to need %1 to be at most %2.").arg(subject, number);
    case Kind::Structured:
        return tr("%1 gets random indices. If they must be sorted or distinct, add a generator to "
                  "the task.")
            .arg(subject);
    case Kind::Offsets:
        return tr("generate.cpp fills %1 with evenly spaced offsets. Edit it for uneven rows.")
            .arg(subject);
    case Kind::NotFollowed:
        return tr("The use of %1 could not be followed, so check its row.").arg(subject);
    case Kind::SymbolsUnset:
        return tr("Nothing fills %1 any more, so it holds zeros. Fill it in solve.").arg(subject);
    case Kind::LocalImport:
        break;
    }
    return tr("A task cannot carry the module %1. Paste what it needs into the task's copy.")
        .arg(subject);
}

void NewTaskDialog::accept() {
    if (!create_->isEnabled()) {
        return;
    }
    abandon();
    Proposal proposal = proposal_;
    if (!description_->text().trimmed().isEmpty()) {
        proposal.description = description_->text().toStdString();
    }
    setEnabled(false);
    background_.run(
        this,
        [this, proposal, folder = folder_->text().trimmed()]() -> Background::Delivery {
            intake::writeTask(proposal, folder.toStdString());
            return [this, folder] {
                QDialog::accept();
                emit created(QFileInfo(folder).absoluteFilePath());
            };
        },
        [this](const QString& message) {
            setEnabled(true);
            try_->setEnabled(true);
            say(message, Tone::Bad);
        });
}

} // namespace warpsmith::ui
