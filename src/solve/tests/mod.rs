mod batches;
mod scripted;
